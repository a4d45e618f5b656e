import pytest

from tests.support import in_order, refusal, report, run, saved


def test_config_gives_defaults_and_options_override_them(home):
    (home / "ours.toml").write_text("down = 5")
    text = 'Names = ["Ann", "Bo"]\r\ndelay = 0.5\r\n[Yahtzee]\r\nrules = "Official"\r\nwallet = 7\r\n'
    text += '[war]\r\nrules = "ours.toml"'
    (home / "config.toml").write_text(text, "utf-16", newline="")
    run("yahtzee", "1\n")
    assert ([seat.name for seat in saved().setup.seats], saved().state.stake.wallet) == (["Ann", "Bo"], 7)
    assert saved().setup.rules.joker == "forced"
    run("yahtzee --player Cy --rules house", "1\n")
    assert ([seat.name for seat in saved().setup.seats], saved().setup.rules.joker) == (["Cy"], "none")
    run("war", "\n")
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


def test_invisible_or_repeated_names_in_the_config_do_not_stop_a_game(home):
    (home / "config.toml").write_text('names = ["\\u200b", "Computer", "Computer", "Bo\\u200f"]')
    assert run("war", "\n").stderr.count("config.toml: names") == 1
    assert [seat.name for seat in saved().setup.seats] == ["Computer", "Computer 1"]
    run("yahtzee", "1\n")
    assert [seat.name for seat in saved().setup.seats] == ["Computer", "Bo"]


def test_play_and_advise_use_the_configs_wallet_and_simulate_uses_only_its_rules(home):
    (home / "config.toml").write_text('[acey]\nwallet = 500\nrules = "ahl"')
    assert report("acey")["wallet"] == 500
    assert report("advise acey 4 K") == report("advise acey 4 K --wallet 500 --rules ahl")
    assert "(ahl, from $100" in run("simulate acey --games 1").stdout
