"""Where a host listens, and the addresses at which friends find it."""

import contextlib
import ipaddress
import re
from typing import NamedTuple

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

EVERYWHERE = "0.0.0.0"  # IPv4 alone: a machine's IPv6 address is often open to the whole internet
USUAL_PORT = 2222


class ListenAddress(NamedTuple):
    address: str = EVERYWHERE
    port: int | None = None  # the usual one, or any if that is taken

    @property
    def is_everywhere(self) -> bool:
        return ipaddress.ip_address(self.address).is_unspecified


def read_address(text: str) -> ListenAddress:
    """An address is given by its number, so that nothing is looked up."""
    given = text.strip().replace("localhost", "127.0.0.1")
    with contextlib.suppress(ValueError):
        return ListenAddress(str(ipaddress.ip_address(given.strip("[]"))))
    if (parts := re.fullmatch("(?:(.*):)?([0-9]{1,5})", given)) and int(parts[2]) < 2**16:
        with contextlib.suppress(ValueError):
            return ListenAddress(str(ipaddress.ip_address((parts[1] or EVERYWHERE).strip("[]"))), int(parts[2]))
    raise BadInput(f"--listen takes a port, an IP address or both, such as 192.168.1.5:2222, not {quoted(text)}.")


def addresses(place: ListenAddress) -> list[str]:
    """Read from the machine's own adapters. Home networks come first."""
    if not place.is_everywhere:
        return [place.address]
    import ifaddr

    given = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    own = [ipaddress.ip_address(each if isinstance(each, str) else each[0]) for each in given]
    own = [each for each in own if each.version == ipaddress.ip_address(place.address).version]
    reached = [each for each in own if not (each.is_loopback or each.is_link_local)] or own
    return sorted(dict.fromkeys(map(str, reached)), key=lambda each: not each.startswith("192.168."))


def reach(place: ListenAddress) -> str:
    if place.is_everywhere:
        return "Listening on all of this machine's networks. --listen narrows that."
    if ipaddress.ip_address(place.address).is_loopback:
        return "Listening on this machine alone, so no other can join."
    return f"Listening on {place.address} alone."


def spelled(address: str, port: int | None) -> str:
    """As `--listen` takes it."""
    if port is None:
        return address
    return str(port) if address == EVERYWHERE else f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
