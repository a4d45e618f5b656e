"""The host's key, by which ssh knows this machine again."""

import stat

import asyncssh

from cardcli.errors import BadInput
from cardcli.system.atomic_write import replacing
from cardcli.system.folders import host_key_file

_OWNER_ONLY = 0o600


def host_key() -> asyncssh.SSHKey:
    path = host_key_file()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, _OWNER_ONLY) as draft:
            draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    if stat.S_IMODE(path.stat().st_mode) & ~_OWNER_ONLY:  # as a copy or a backup may leave it
        path.chmod(_OWNER_ONLY)
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        raise BadInput(
            f"{path}: The host key is damaged. Delete it for a new one, of which ssh will warn earlier guests."
        ) from None
