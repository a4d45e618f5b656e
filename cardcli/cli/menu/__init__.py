"""This package is the menu that bare `cardcli` opens."""
