"""This module keeps the host key, by which a guest's ssh recognises this machine from one game to the next."""

import stat
from pathlib import Path

import asyncssh

from cardcli.errors import BadInput
from cardcli.system.atomic_write import replacing
from cardcli.system.folders import host_key_file

_OWNER_ONLY = 0o600


def host_key() -> asyncssh.SSHKey:
    """Return the host key, and make one first if there is none. Raise BadInput if its file is damaged."""
    path = host_key_file()
    if not path.exists():
        _write_new_key(path)
    _make_private(path)
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        raise BadInput(
            f"{path}: The host key is damaged. Delete it for a new one, of which ssh will warn earlier guests."
        ) from None


def _write_new_key(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, _OWNER_ONLY) as file:
        key = asyncssh.generate_private_key("ssh-ed25519")
        file.write(key.export_private_key())


def _make_private(path: Path) -> None:
    """Take away any wider permissions, such as a copy or a backup may have left on the file."""
    permissions = stat.S_IMODE(path.stat().st_mode)
    if permissions & ~_OWNER_ONLY:
        path.chmod(_OWNER_ONLY)
