"""This module lets `python -m cardcli` run the command line."""

from cardcli.cli import main

if __name__ == "__main__":
    main()
