"""The address to listen on is read, and the addresses for guests are found."""

from types import SimpleNamespace

import pytest

from cardcli.cli.hosting import ssh_guests
from cardcli.errors import BadInput
from cardcli.host import addresses
from cardcli.match.new import load_rules


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("2200", ("0.0.0.0", 2200)),
        ("127.0.0.1", ("127.0.0.1", None)),
        ("localhost:0", ("127.0.0.1", 0)),
        ("[::1]:22", ("::1", 22)),
        ("::1", ("::1", None)),
    ],
)
def test_an_address_is_read_and_written_back(text, address):
    assert addresses.read_address(text) == addresses.read_address(addresses.format_address(*address)) == address


@pytest.mark.parametrize("text", ["", "65536", "example.org:22", "1.2.3:22", "-1", "127.0.0.1:", "٢٢"])
def test_text_that_is_no_address_is_refused(text):
    with pytest.raises(BadInput, match="--listen takes"):
        addresses.read_address(text)


def has_adapters(monkeypatch, adapters):
    mocks = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: mocks)


def invitation(address):
    table = SimpleNamespace(rules=load_rules("war", "house"), code_check=SimpleNamespace(code="a-b"))
    return ssh_guests._invitation(table, address, 2222, "SHA256:key")


def test_the_default_is_every_ipv4_network_and_the_invitation_names_the_adapters(monkeypatch):
    own = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": ("fe80::1", 0, 2), "eth2": "169.254.3.4"}
    has_adapters(monkeypatch, own | {"wlan0": "192.168.1.5"})
    lines = invitation(addresses.ListenAddress())
    assert [line for line in lines if "@" in line] == ["  ssh -p 2222 join@192.168.1.5"]
    assert lines[-3:-1] == ["  192.168.1.5 (wlan0)", "  172.17.0.1 (docker0)"]
    assert "all of this machine's IPv4 networks" in lines[-1]


@pytest.mark.parametrize(
    "best_first",
    [
        {"wlp3s0": "10.0.0.7", "tailscale0": "100.64.0.5", "vboxnet0": "192.168.56.1", "br-3fa9": "172.18.0.1"},
        {"en0": "172.20.10.2", "utun3": "192.168.9.2", "bridge100": "192.168.64.2"},
        {
            "Intel(R) Wi-Fi 6 AX201": "10.1.1.1",
            "ZeroTier Virtual Port": "10.147.17.3",
            "VMware Virtual Ethernet Adapter for VMnet8": "192.168.40.2",
            "Hyper-V Virtual Ethernet Adapter": "172.29.0.1",
        },
        {"eth1": "192.168.0.9", "eth0": "10.0.0.9", "unheard-of": "192.168.77.1"},
    ],
    ids=["linux", "macos", "windows", "by number"],
)
def test_a_real_network_comes_before_a_vpn_and_a_virtual_one_comes_last(monkeypatch, best_first):
    has_adapters(monkeypatch, dict(reversed(best_first.items())))
    found = addresses.own_addresses(addresses.ListenAddress())
    assert [(own.adapter, str(own.ip)) for own in found] == list(best_first.items())


def test_listening_on_every_ipv6_network_promises_no_ipv4_one(monkeypatch):
    has_adapters(monkeypatch, {"wlan0": "192.168.1.5", "lo": ("::1", 0, 0), "eth0": ("2001:db8::5", 0, 0)})
    lines = invitation(addresses.read_address("::"))
    assert lines[1] == "  ssh -p 2222 join@2001:db8::5"
    assert lines[-1] == "Listening on all of this machine's IPv6 networks, and on no IPv4 one."
    assert "192.168" not in "".join(lines)
