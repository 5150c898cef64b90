"""Which of a machine's addresses goes into the QR code."""

import ifaddr
import pytest

from campaigns.system import lan


@pytest.fixture
def addresses_with(monkeypatch, settings):
    def ask(*adapters):
        def adapter(name, address):
            ip, prefix = address.split("/")
            ips = [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(ip, int(prefix), name)]
            return ifaddr.Adapter(name, name, ips)

        settings.LAN_ADDRESS = ""
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in adapters])
        return lan.addresses()

    return ask


@pytest.mark.parametrize(
    "other",
    [
        ("wg0", "10.2.0.2/24"),
        ("office", "192.168.9.2/32"),
        ("utun4", "10.8.0.6/24"),
        ("bridge100", "192.168.64.1/24"),
        ("lxdbr0", "10.11.0.1/24"),
        ("docker0", "172.17.0.1/16"),
        ("ztabcdef12", "192.168.192.5/24"),
        ("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.48.1/20"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1/24"),
        ("Remote NDIS based Internet Sharing Device", "100.72.3.9/24"),
    ],
    ids=lambda other: other[0],
)
def test_a_phones_hotspot_comes_before(other, addresses_with):
    assert addresses_with(other, ("en0", "172.20.10.2/28")) == [
        "172.20.10.2",
        other[1].partition("/")[0],
    ]


@pytest.mark.parametrize("wireless", ["wlp3s0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_wi_fi_comes_before_a_cable(wireless, addresses_with):
    assert addresses_with(("eth0", "192.168.1.4/24"), (wireless, "10.0.0.9/24"))[0] == "10.0.0.9"


def test_a_machine_on_no_network_has_no_address(addresses_with):
    assert addresses_with(("lo", "127.0.0.1/8"), ("en0", "169.254.7.7/16")) == []
