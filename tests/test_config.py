import pytest

from tests.support import in_order, refusal, run, saved


def test_config_gives_defaults_and_options_override_them(home):
    (home / "ours.toml").write_text("down = 5")
    text = 'Names = ["Ann", "Bo"]\r\ndelay = 0.5\r\n[Yahtzee]\r\nrules = "Official"\r\nwallet = 7\r\n'
    text += '[war]\r\nrules = "ours.toml"'
    (home / "config.toml").write_text(text, "utf-16", newline="")
    run("yahtzee")
    assert ([seat.name for seat in saved().setup.seats], saved().position.wallet) == (["Ann", "Bo"], 7)
    assert saved().setup.rules.joker == "forced"
    run("yahtzee --player Cy --rules house")
    assert ([seat.name for seat in saved().setup.seats], saved().setup.rules.joker) == (["Cy"], "none")
    run("war")
    assert (saved().setup.name(1), saved().setup.rules.down) == ("Ann", 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dealy = 1", 'Did you mean "delay"'),
        ("delay = -1", "delay: It must be a number of seconds"),
        ("delay = nan", "delay"),
        ("names = [1]", "names"),
        ('names = ["\\u001b"]', "control character"),
        ('rules = "official"', "under a game's heading"),
        ('[war]\nrules = ""', "[war] rules"),
        ("war = 3", "[war]"),
        ('[yahtzee]\nrules = "offical"', '[yahtzee] rules: There is no yahtzee rule set "offical"'),
        ("[acey]\nwallet = 0", "[acey] wallet"),
        ("names = [", "not TOML"),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(home, text, cause):
    (home / "config.toml").write_text(text)
    in_order(refusal("acey"), "config.toml", cause)
