"""This module tells, in sentences, of the corrections that people make when they keep score with real dice."""

from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import join_list
from cardcli.games.yahtzee.model.events import Event, Fix
from cardcli.games.yahtzee.model.rules import Rules


def describe_correction(setup: PublicSetup[Rules], event: Event) -> str:
    """Return the sentences on a correction, or an empty string for any other event."""
    match event["type"]:
        case "fix":
            return _describe_fix(setup, event)
        case "join":
            return f"{event['name']} joins the game."
        case "leave":
            return f"{setup.name(event['seat'])} leaves the game."
        case "rename":
            return f"{event['old_name']} is now called {event['name']}."
        case "order":
            return f"The order is now {join_list(map(setup.name, event['seats']))}."
        case "called":
            return f"{setup.name(event['seat'])} takes the next turn."
    return ""


def _describe_fix(setup: PublicSetup[Rules], fix: Fix) -> str:
    name = setup.name(fix["seat"])
    box = setup.rules.called(fix["box"])
    if fix["box"] == fix["old_box"]:
        sentences = [f"Fixed: {name} has {fix['points']} in {box}, not {fix['old_points']}."]
    else:
        old_box = setup.rules.called(fix["old_box"])
        sentences = [f"Fixed: {name} has {fix['points']} in {box}, not {fix['old_points']} in {old_box}."]

    if fix["bonus"] > 0:
        sentences.append(f"That earns the upper bonus of {fix['bonus']}.")
    elif fix["bonus"] < 0:
        sentences.append(f"That loses the upper bonus of {-fix['bonus']}.")
    if fix["extra_bonus"] > 0:
        sentences.append(f"That earns {fix['extra_bonus']} in {setup.rules.yahtzee_label} bonuses.")
    elif fix["extra_bonus"] < 0:
        sentences.append(f"That loses {-fix['extra_bonus']} in {setup.rules.yahtzee_label} bonuses.")
    sentences.append(f"Total: {fix['total']}.")
    return " ".join(sentences)
