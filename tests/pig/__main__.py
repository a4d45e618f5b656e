"""This module runs cardcli with Pig in its list of games. To play, run `python -m tests.pig pig`."""

from cardcli.cli import main
from cardcli.games import GAMES

if __name__ == "__main__":
    GAMES["pig"] = "tests.pig"
    main()
