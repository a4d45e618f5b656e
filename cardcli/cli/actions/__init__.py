"""This package holds what the commands do. Their options and help are in `cardcli.cli.commands`.

Each command has a module of its own, so that it loads no other command's code. Where only one path through a command
needs something slow to load, such as rich or the saved games, the import is inside the function that takes that path.
"""
