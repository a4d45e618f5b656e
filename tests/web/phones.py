"""A host on 127.0.0.1, and guests who join it in a real browser or over a bare WebSocket."""

import re
import shlex

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.host.party import Party
from tests.support import COMMAND
from tests.terminal import Terminal
from tests.web.bare_socket import BareSocket

WEB = "--web 127.0.0.1:0"
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 20_000

# With these, the browser asks nothing of any other machine. No name but this machine's address can even be looked up.
CHROMIUM_ARGUMENTS = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

# A page holds its buttons back for a moment after a tap. Tests would spend most of their time waiting for that.
_WITHOUT_PAUSE_AFTER_A_TAP = """
const realNow = performance.now.bind(performance);
const realSetTimeout = window.setTimeout;
performance.now = () => realNow() * 100;
window.setTimeout = (action, ms) => realSetTimeout(action, ms / 10);
"""

expect.set_options(timeout=PATIENCE_MS)


class Phone:
    """A Phone is one browser with its own storage. Most methods return it, for chaining."""

    def __init__(self, context, url):
        self.context = context
        self.problems = []  # These are errors in the page's script, and breaches of its content security policy.
        self.requested = []
        self.received = []
        self.open(url)

    def open(self, url):
        """Open a new tab."""
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note_console)
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.on("websocket", self._note_socket)
        self.page.goto(url)
        return self

    def _note_console(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def _note_socket(self, socket):
        self.requested.append(socket.url)
        socket.on("framereceived", lambda text: self.received.append(text))

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        return self.tap("Join")

    def button(self, name):
        """Return the button with exactly this name, or with a name that this pattern finds."""
        is_covered = self.page.locator("dialog").is_visible()
        within = self.page.locator("dialog") if is_covered else self.page
        return within.get_by_role("button", name=name, exact=True).first

    def tap(self, *names):
        """Tap each button in turn, and wait until the host has answered."""
        for name in names:
            self.button(name).click()
            self.page.wait_for_function("() => !isAwaitingAnswer")
        return self

    def type(self, label, text):
        self.page.get_by_label(label).and_(self.page.locator("input")).fill(text)
        return self

    def shows(self, *texts):
        for text in texts:
            expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)
        return self

    def has_status(self, text):
        expect(self.page.locator("#status")).to_have_text(text)
        return self

    @property
    def status(self):
        return self.page.locator("#status").inner_text()

    @property
    def text(self):
        return self.page.locator("body").inner_text()

    def row(self, label):
        """Return what the score card has in this row, for each seat."""
        heading = self.page.locator("th .box > span").get_by_text(label, exact=True)
        return self.page.locator("tr", has=heading).locator("td").all_inner_texts()

    def faults_of_layout(self):
        """Return the serious findings of axe, and a line if the page can be scrolled sideways."""
        found = Axe().run(self.page).response["violations"]
        serious = [finding for finding in found if finding["impact"] in ("serious", "critical")]
        faults = [(finding["id"], [node["html"] for node in finding["nodes"]]) for finding in serious]
        if self.page.evaluate("() => document.documentElement.scrollWidth") > self.page.viewport_size["width"]:
            faults.append("The page is wider than the window.")
        return faults


class WebParty(Party):
    """This starts a host and its phones, and closes them all at the end of the test."""

    def __init__(self, browser=None):
        super().__init__()
        self._browser = browser
        self.phones = []
        self.hosts = []

    def host(self, args, terminal=False, web=WEB, **settings):
        if terminal:
            host = self.enter_context(Terminal(f"host {args} {web}", **settings))
        else:
            host = self._piped([*COMMAND, "host", *shlex.split(f"{args} {web}")])
        return self.invited_by(host)

    def invited_by(self, host):
        host.shows("Open: ", "\n")
        self.hosts.append(host)
        self.url, self.web_port, self.code = re.search(r"Open: (http://127.0.0.1:(\d+)/#(\S+))", host.text).groups()
        return host

    def faults(self):
        """Return the errors in any page's script, and the output of any host that printed a traceback."""
        in_pages = [problem for phone in self.phones for problem in phone.problems]
        return in_pages + [host.text for host in self.hosts if "Traceback" in host.text]

    def phone(self, name=None, url=None, is_hasty=True, **settings):
        """Open the table's page in a new browser, and join if there is a name."""
        context = self._browser.new_context(**{"viewport": PHONE, "has_touch": True} | settings)
        self.callback(context.close)
        if is_hasty:
            context.add_init_script(_WITHOUT_PAUSE_AFTER_A_TAP)
        phone = Phone(context, url or self.url)
        self.phones.append(phone)
        return phone.join(name) if name else phone

    def socket(self, name=None, code=None, token=None):
        """Connect as a page would, give the table code, and join if there is a name."""
        socket = self.enter_context(BareSocket(self.web_port))
        socket.send({"code": code or self.code, "token": token})
        if name:
            socket.until("Your name").send({"do": "join", "value": name}).until('"token"')
        return socket
