"""This package declares the commands: their options, their help and what Tab offers for them.

`--help` and Tab load these modules, so they import little more than click. What a command does is in
`cardcli.cli.actions`, and each callback imports its action only when it runs.
"""
