"""“Let phones in”: whether the server listens beyond this machine, and at which address."""

import ipaddress
from typing import Protocol

import ifaddr
from django.conf import settings

from campaigns.models import Install
from rules.refusal import Refusal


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
        (adapter.nice_name.lower(), ipaddress.ip_address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (_is_virtual(name), not str(ip).startswith("192.168."), str(ip))
        for name, ip in found
        if not ip.is_loopback and not ip.is_link_local
    )
    return [address for *_, address in ranked]


def _is_virtual(adapter: str) -> bool:
    hints = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "tailscale")
    return any(hint in adapter for hint in hints)
