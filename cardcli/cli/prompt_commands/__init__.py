"""This package has a file for each command that a prompt takes. cardcli/core/prompt_commands.py lists them."""
