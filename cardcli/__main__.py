"""This module lets `python -m cardcli` run the command line."""

# Python has loaded these two already, so no file in the current folder can take their place.
import os
import sys


def _stop_importing_from_current_folder() -> None:
    """Take the current folder off the import path, where `python -m` puts it first.

    A `random.py` there would otherwise be run in place of Python's own module. If cardcli itself was found in the
    current folder, the folder has to stay, so that worker processes find the same cardcli.
    """
    if sys.flags.safe_path:  # Under `python -P`, the folder was never added.
        return
    try:
        current_folder = os.getcwd()
    except OSError:  # The folder has been deleted, and then it was not added either.
        return
    folder_above_cardcli = os.path.dirname(os.path.dirname(__file__))
    if sys.path[0] == current_folder and current_folder != folder_above_cardcli:
        del sys.path[0]


if __name__ == "__main__":
    _stop_importing_from_current_folder()

    from cardcli.cli import main

    main()
