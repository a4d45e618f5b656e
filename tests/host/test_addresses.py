"""The address to listen on is read, and the addresses for guests are found."""

from types import SimpleNamespace

import pytest

from cardcli.errors import BadInput
from cardcli.host import addresses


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


def test_the_default_is_every_network_and_its_addresses_come_from_the_adapters(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "192.168.1.5"]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in own])
    assert addresses.reachable_addresses(addresses.ListenAddress()) == ["192.168.1.5", "172.17.0.1"]
    assert "all of this machine's networks" in addresses.describe_reach(addresses.ListenAddress())
