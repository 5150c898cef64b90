"""Getting a link onto a phone: its QR code, and whether phones can reach this server at all."""

import ipaddress
from typing import Any

import segno
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.safestring import SafeString

from campaigns.system import lan
from campaigns.system.host_names import host_name
from campaigns.web.access import signed_in


def to(request: HttpRequest, path: str) -> dict[str, Any]:
    """What a page needs to show the way to `path`."""
    urls = [site + path for site in _sites(request)]
    return {
        "is_open": lan.door is None or lan.door.open_to_lan or bool(urls),
        "may_open": _may_open(request) and lan.door is not None,
        "urls": urls,
        "local_url": request.build_absolute_uri(path),
        "qr": qr_code(urls[0]) if urls else None,
    }


def let_phones_in(request: HttpRequest, open_to_lan: bool = True) -> None:
    if not _may_open(request):
        raise PermissionDenied("Only the owner of this Wardrum can let phones in.")
    lan.let_phones_in(open_to_lan)


def _may_open(request: HttpRequest) -> bool:
    return signed_in(request).has_perm("campaigns.let_phones_in")


def qr_code(url: str) -> SafeString:
    code = segno.make(url, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link")
    return SafeString(svg)


def _sites(request: HttpRequest) -> list[str]:
    """Where a phone can reach this server."""
    if lan.door is None or not _is_loopback(host_name(request)):
        return [request.build_absolute_uri("/").rstrip("/")]
    addresses = lan.addresses() if lan.door.open_to_lan else []
    return [f"http://{address}:{lan.door.port}" for address in addresses]


def _is_loopback(domain: str) -> bool:
    try:
        return ipaddress.ip_address(domain).is_loopback
    except ValueError:
        return domain.rpartition(".")[2] == "localhost"
