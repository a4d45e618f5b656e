"""This module keeps the host key, by which a guest's ssh recognises this machine from one game to the next."""

import os
import stat
from pathlib import Path

import asyncssh

from cardcli.errors import BadInput
from cardcli.system.atomic_write import replacing
from cardcli.system.folders import host_key_file

_OWNER_ONLY = 0o600


def host_key() -> asyncssh.SSHKey:
    """Return the host key, and make one first if there is none.

    Raise BadInput if its file is damaged, and an OSError that says what to do if the file can't be made or used.
    """
    path = host_key_file()
    if not os.path.exists(path):
        _write_new_key(path)
    try:
        _make_private(path)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise OSError(
            error.errno,
            f"The host key {path} can't be read and kept private ({error.strerror}). Make it yours, or delete it",
        ) from None
    except ValueError:
        raise BadInput(
            f"{path}: The host key is damaged. Delete it for a new one, of which ssh will warn earlier guests."
        ) from None


def _write_new_key(path: Path) -> None:
    key = asyncssh.generate_private_key("ssh-ed25519")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, _OWNER_ONLY) as file:
            file.write(key.export_private_key())
    except OSError as error:
        raise OSError(
            error.errno,
            f"A host needs to keep a key in the folder {path.parent}, which can't be written to ({error.strerror})."
            " Make it writable, or set CARDCLI_HOME to another folder",
        ) from None


def _make_private(path: Path) -> None:
    """Take away any wider permissions, such as a copy or a backup may have left on the file."""
    permissions = stat.S_IMODE(path.stat().st_mode)
    if permissions & ~_OWNER_ONLY:
        path.chmod(_OWNER_ONLY)
