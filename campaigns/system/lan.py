"""“Let phones in”: whether the server listens beyond this machine, and at which address."""

import ipaddress
import re
from typing import Protocol

import ifaddr
from django.conf import settings

from campaigns.models import Install
from rules.refusal import Refusal

# Adapters' names: short ones on Linux and macOS, and the maker's description on Windows.
VIRTUAL = re.compile(
    r"^(br-|bridge\d|cni|feth|ipsec|lx[cd]|ppp|tap|u?tun|veth|wg|zt)"
    r"|docker|nordlynx|podman|tailscale|tunnel|vbox|virbr|virtual|vmnet|vpn|wireguard|zerotier"
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan")


class LanAccess(Protocol):
    port: int
    open_to_lan: bool

    def let_in(self, open_to_lan: bool) -> None: ...


# The `wardrum` command's server puts itself here. Under any other server there is no door.
door: LanAccess | None = None


def remembered() -> bool:
    return Install.objects.filter(phones_let_in=True).exists()


def let_phones_in(open_to_lan: bool) -> None:
    if door is None:
        raise Refusal("This server wasn't started by the wardrum command, so it can't do that.")
    try:
        door.let_in(open_to_lan)
    except OSError as error:
        raise Refusal(f"This machine wouldn't open port {door.port}: {error.strerror}.") from error
    Install.objects.update_or_create(defaults={"phones_let_in": open_to_lan})


def addresses() -> list[str]:
    """This machine's addresses, the likeliest Wi-Fi one first."""
    if settings.LAN_ADDRESS:
        return [settings.LAN_ADDRESS]
    found = [
        (adapter.nice_name.lower(), ipaddress.IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return [
        str(address.ip)
        for _, address in sorted(found, key=lambda each: _doubts(*each))
        if not address.ip.is_loopback and not address.ip.is_link_local
    ]


def _doubts(adapter: str, address: ipaddress.IPv4Interface) -> tuple[bool, ...]:
    """The reasons to think that a phone can't reach this address, the strongest first."""
    has_no_room_for_a_phone = address.network.num_addresses <= 4
    return (
        has_no_room_for_a_phone,
        bool(VIRTUAL.search(adapter)),
        not WIRELESS.search(adapter),
        not address.ip.is_private,
        not str(address.ip).startswith("192.168."),
    )
