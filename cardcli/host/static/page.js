// This script shows what the host sends, and sends back what is tapped. It knows no rule of any game.
//
// Each message from the host has only what changed:
//   status, title             The two lines at the top.
//   tools, ending, board      The HTML of those regions, in which the host has escaped every name.
//   sheet                     The HTML of a question that covers the game, or "" to close it.
//   reply                     The lines of a hint or a refusal.
//   log, whole_log            Lines to add to the list of what has happened, or to replace it.
//   at                        The position that is shown. It goes back with each tap.
//   seats, is_own_turn        This guest's seats, and whether the game waits for them.
//   token, name               What this page must remember, to get its seat back.
//   answered                  The last tap has been dealt with.
//   refused, ended            Why the host hung up. With can_return, the guest may connect again.
"use strict";

const RETRY_MS = 1500;
// After a move, the next buttons may appear under the same thumb. They wait this long, so a double tap is one move.
const DOUBLE_TAP_MS = 400;
const LOG_LINES = 40;

const element = (id) => document.getElementById(id);

let socket = null;
let retryTimer = null;
let hasStopped = false; // The host gave a reason for hanging up, so there is no point in trying again unasked.
let isAwaitingAnswer = false;
let quietUntil = 0;
let at = null;
let seats = [];

// What the page remembers. A browser may refuse to store anything, and then it lasts until the page is closed.

let memory = {};
try {
  memory = JSON.parse(localStorage.getItem("cardcli")) || {};
} catch {}

function remember(changes) {
  memory = { ...memory, ...changes };
  try {
    localStorage.setItem("cardcli", JSON.stringify(memory));
  } catch {}
}

// The connection

function tableCode() {
  return location.hash.slice(1);
}

function connect() {
  hangUp();
  hasStopped = false;
  element("code-form").hidden = Boolean(tableCode());
  if (!tableCode()) {
    return;
  }
  socket = new WebSocket(`ws://${location.host}/table`);
  socket.onopen = () => {
    const is_returning = memory.code === tableCode();
    socket.send(JSON.stringify({ code: tableCode(), token: memory.token, name: memory.name, is_returning }));
  };
  socket.onmessage = (event) => show(JSON.parse(event.data));
  socket.onclose = () => {
    socket = null;
    if (!hasStopped) {
      showNotice("The host can't be reached. Trying again...");
      retryTimer = setTimeout(connect, RETRY_MS);
    }
    updateButtons();
  };
}

function hangUp() {
  clearTimeout(retryTimer);
  isAwaitingAnswer = false;
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
}

function isConnected() {
  return socket !== null && socket.readyState === WebSocket.OPEN;
}

// Showing the host's messages

function show(message) {
  showNotice(message.refused || message.ended || "", message.can_return);
  if (message.refused || message.ended) {
    hasStopped = true;
    element("code-form").hidden = !message.refused;
    element("dialog").close();
  }
  if (message.token) {
    remember({ token: message.token, code: tableCode() });
  }
  if (message.name) {
    remember({ name: message.name });
  }
  if (message.answered) {
    isAwaitingAnswer = false;
  }
  const isSamePosition = !("at" in message) || String(message.at) === String(at);
  at = "at" in message ? message.at : at;
  seats = message.seats || seats;

  showHeader(message);
  for (const region of ["tools", "ending", "board", "sheet"]) {
    if (region in message) {
      replaceHtml(element(region), message[region], isSamePosition);
    }
  }
  if ("sheet" in message) {
    showSheet(Boolean(message.sheet));
  }
  if (message.reply) {
    showReply(message.reply);
  }
  if (message.ending) {
    window.scrollTo(0, 0);
  }
  showLog(message);
  for (const each of document.querySelectorAll("[data-seat]")) {
    each.classList.toggle("own", seats.includes(Number(each.dataset.seat)));
  }
  updateButtons();
}

function showHeader(message) {
  if ("status" in message) {
    element("status").textContent = message.status;
    document.title = `${message.status} · cardcli`;
  }
  if ("title" in message) {
    element("title").textContent = message.title;
  }
  if ("is_own_turn" in message) {
    document.body.classList.toggle("own-turn", message.is_own_turn);
  }
}

function showNotice(text, canReturn = false) {
  element("notice").hidden = !text;
  element("notice-text").textContent = text;
  element("return").hidden = !canReturn;
}

function paragraph(text) {
  const result = document.createElement("p");
  result.textContent = text;
  return result;
}

function showReply(lines) {
  const reply = element("reply");
  reply.replaceChildren(...lines.map(paragraph));
  // A reply belongs where the guest is looking, which is in the sheet while one is open.
  if (element("dialog").open) {
    element("dialog").prepend(reply);
  } else {
    element("board").before(reply);
  }
}

function showSheet(isOpen) {
  const dialog = element("dialog");
  if (isOpen && !dialog.open) {
    dialog.showModal();
  } else if (!isOpen && dialog.open) {
    dialog.close();
  }
}

function showLog(message) {
  const log = element("log");
  if (message.whole_log) {
    log.replaceChildren();
    log.hidden = true;
  }
  const lines = message.whole_log || message.log || [];
  if (lines.length === 0) {
    return;
  }
  log.append(...lines.map(paragraph));
  while (log.children.length > LOG_LINES) {
    log.firstChild.remove();
  }
  log.hidden = false;
  log.scrollTop = log.scrollHeight;
}

// A key names a button or a field in a way that outlasts the HTML around it.
function keyOf(control) {
  return control.id || control.name || (control.dataset.key || "") + control.dataset.send;
}

// Replace a region's HTML, and keep the focus and what was being typed. In the same position, keep marked dice too.
function replaceHtml(region, html, isSamePosition) {
  const controls = () => [...region.querySelectorAll("button, input")];
  const before = new Map(controls().map((control) => [keyOf(control), control]));
  const focusedKey = region.contains(document.activeElement) ? keyOf(document.activeElement) : null;
  region.innerHTML = html;
  for (const control of controls()) {
    const old = before.get(keyOf(control));
    if (old && old.matches("input") && old.value) {
      control.value = old.value;
    }
    if (old && old.dataset.toggle && isSamePosition) {
      control.setAttribute("aria-pressed", old.getAttribute("aria-pressed"));
    }
    if (keyOf(control) === focusedKey) {
      control.focus({ preventScroll: true });
    }
  }
}

// Sending what is tapped

function unmarkedToggles() {
  const toggles = document.querySelectorAll('[data-toggle][aria-pressed="false"]');
  return [...toggles].map((toggle) => toggle.dataset.toggle).join("");
}

function updateButtons() {
  const mustWait = !isConnected() || hasStopped || isAwaitingAnswer || performance.now() < quietUntil;
  for (const button of document.querySelectorAll("[data-send]")) {
    const hasNothingToSend = "sendsToggles" in button.dataset && !unmarkedToggles();
    button.setAttribute("aria-disabled", String(mustWait || hasNothingToSend));
    button.classList.toggle("idle", hasNothingToSend || !isConnected() || hasStopped);
  }
}

function send(request) {
  isAwaitingAnswer = true;
  quietUntil = performance.now() + DOUBLE_TAP_MS;
  setTimeout(updateButtons, DOUBLE_TAP_MS + 10);
  socket.send(JSON.stringify({ ...request, at }));
  updateButtons();
}

// Send a button's message with this value, unless the button must wait. Tell whether it was sent.
function press(button, value) {
  if (button.getAttribute("aria-disabled") === "true") {
    return false;
  }
  send({ ...JSON.parse(button.dataset.send), value });
  return true;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button && button.dataset.toggle) {
    button.setAttribute("aria-pressed", String(button.getAttribute("aria-pressed") === "false"));
    updateButtons();
  } else if (button && button.dataset.send && button.type === "button") {
    press(button, "sendsToggles" in button.dataset ? unmarkedToggles() : "");
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const input = event.target.querySelector("input");
  if (event.target === element("code-form")) {
    history.replaceState(null, "", `#${input.value.trim().replace(/\s+/g, "-")}`);
    connect();
  } else if (press(event.submitter || event.target.querySelector("button"), input.value)) {
    input.value = "";
  }
});

// Esc, or a phone's back button, closes a sheet without a tap. The host must hear of it, or it would not send it again.
element("dialog").addEventListener("cancel", () => {
  if (isConnected()) {
    send({ do: "sheet", words: [] });
  }
});
element("dialog").addEventListener("close", () => element("board").before(element("reply")));
element("return").addEventListener("click", connect);
window.addEventListener("hashchange", connect);

// A phone cuts its connections when it is locked, and may not say so. So the page connects afresh whenever it is shown.
document.addEventListener("visibilitychange", () => {
  if (document.visibilityState === "visible" && !hasStopped) {
    connect();
  }
});

connect();
