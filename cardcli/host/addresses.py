"""This module reads where a host is to listen, and finds the addresses at which friends can reach it."""

import ipaddress
import re
from typing import NamedTuple

from cardcli.drawing.words import quoted
from cardcli.errors import BadInput

# This address means all of this machine's IPv4 networks. IPv6 is left out,
# because a machine's IPv6 address is often open to the whole internet.
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 2222
USUAL_WEB_PORT = 8222

_ADDRESSES_IN_INVITATION = 4
_MAX_PORT = 65535
_PORT_WITH_OPTIONAL_ADDRESS = re.compile("(?:(?P<address>.*):)?(?P<port>[0-9]{1,5})")

# Adapters with such names lead to this machine's own virtual machines and containers, where no friend is.
_VIRTUAL_ADAPTER = re.compile(
    "^(virbr|vboxnet|vmnet|vnic|vnet|veth|docker|podman|br-(?!lan)|bridge1|lxc|lxd|incus|cni|flannel|waydroid|mpqemu)"
    "|virtual|vmware|hyper-v|parallels",
    re.IGNORECASE,
)

# Adapters with such names lead to a private network (VPN), which only some friends have joined.
_VPN_ADAPTER = re.compile(
    "^(tun|utun|tap|wg|zt|ppp|ipsec)|vpn|tunnel|tailscale|wireguard|zerotier|hamachi|nordlynx", re.IGNORECASE
)


class ListenAddress(NamedTuple):
    """A ListenAddress is the IP address and port on which a host waits for guests."""

    address: str = EVERYWHERE
    port: int | None = None  # None asks for the usual port, or for any free one if that is taken.

    @property
    def is_everywhere(self) -> bool:
        """Tell whether the address stands for all of this machine's networks."""
        return ipaddress.ip_address(self.address).is_unspecified


class OwnAddress(NamedTuple):
    """An OwnAddress is an IP address of this machine, with the name of the network adapter that has it."""

    ip: ipaddress.IPv4Address | ipaddress.IPv6Address
    adapter: str


def read_address(text: str, option: str = "--listen") -> ListenAddress:
    """Read the value of this option, which is a port, an IP address or both. Raise BadInput if it is anything else.

    No host name but localhost is accepted, so nothing is ever looked up.
    """
    given = text.strip().replace("localhost", "127.0.0.1")
    if address := _read_ip_address(given):
        return ListenAddress(address)
    if parts := _PORT_WITH_OPTIONAL_ADDRESS.fullmatch(given):
        address = _read_ip_address(parts["address"] or EVERYWHERE)
        port = int(parts["port"])
        if address and port <= _MAX_PORT:
            return ListenAddress(address, port)
    raise BadInput(f"{option} takes a port, an IP address or both, such as 192.168.1.5:2222, not {quoted(text)}.")


def _read_ip_address(text: str) -> str | None:
    """Return the IP address in its standard form, or None if the text is not one. It may stand in brackets."""
    try:
        return str(ipaddress.ip_address(text.strip("[]")))
    except ValueError:
        return None


def format_address(address: str, port: int | None) -> str:
    """Return the address and port as `--listen` and `--web` take them."""
    if port is None:
        return address
    if address == EVERYWHERE:
        return str(port)
    is_ipv6 = ":" in address
    if is_ipv6:
        return f"[{address}]:{port}"
    return f"{address}:{port}"


def own_addresses(listen_address: ListenAddress) -> list[OwnAddress]:
    """Return the addresses that a host who listens everywhere has, with the likeliest to reach friends first.

    The list is empty for a host who listens on one address.
    """
    if not listen_address.is_everywhere:
        return []
    ip_version = ipaddress.ip_address(listen_address.address).version
    found = [own for own in _adapter_addresses() if own.ip.version == ip_version]
    usable = [own for own in found if not own.ip.is_loopback and not own.ip.is_link_local]
    return sorted(dict.fromkeys(usable or found), key=_doubts_about)


def likeliest_address(listen_address: ListenAddress) -> str:
    """Return the address at which friends are likeliest to reach a host who listens here."""
    own = own_addresses(listen_address)
    return str(own[0].ip) if own else listen_address.address


def describe_addresses(listen_address: ListenAddress, option: str) -> list[str]:
    """Return the lines that end an invitation: any other addresses to try, and from where the game can be joined."""
    lines = []
    if own := own_addresses(listen_address):
        lines.append("This machine's addresses, the likeliest first:")
        lines += [f"  {each.ip} ({each.adapter})" for each in own[:_ADDRESSES_IN_INVITATION]]
    return [*lines, describe_reach(listen_address, option)]


def _doubts_about(own: OwnAddress) -> tuple[bool, ...]:
    """Return the reasons to doubt that friends can reach an address, with the weightiest first."""
    return (
        own.ip.is_loopback,
        _VIRTUAL_ADAPTER.search(own.adapter) is not None and _VPN_ADAPTER.search(own.adapter) is None,
        _VPN_ADAPTER.search(own.adapter) is not None,
        # A router gives itself the first address. If this machine has it, the network is probably its own invention.
        own.ip.packed[-1] == 1,
        not str(own.ip).startswith("192.168."),  # Most home networks use these addresses.
    )


def _adapter_addresses() -> list[OwnAddress]:
    """Return the addresses of all of this machine's network adapters."""
    # ifaddr is in the optional extra, and this module is loaded before anybody has checked that it is installed.
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            # ifaddr gives an IPv4 address as text, and an IPv6 address as a tuple that starts with the text.
            text = entry.ip if isinstance(entry.ip, str) else entry.ip[0]
            found.append(OwnAddress(ipaddress.ip_address(text), adapter.nice_name))
    return found


def describe_reach(listen_address: ListenAddress, option: str = "--listen") -> str:
    """Return a line that tells the host from where the game can be joined. `option` is the one that sets that."""
    if listen_address.address == EVERYWHERE:
        return f"Listening on all of this machine's IPv4 networks. {option} narrows that."
    if listen_address.is_everywhere:
        return "Listening on all of this machine's IPv6 networks, and on no IPv4 one."
    if ipaddress.ip_address(listen_address.address).is_loopback:
        return "Listening on this machine alone, so no other can join."
    return f"Listening on {listen_address.address} alone."
