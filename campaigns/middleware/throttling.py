"""How often someone may post. Every worker and server adds to the same counts."""

import ipaddress
from dataclasses import dataclass

from axes.handlers.proxy import AxesProxyHandler
from axes.helpers import get_client_ip_address
from django.core.cache import cache
from django.http import HttpRequest

from campaigns.system import temporary

SIGN_IN_ROUTES = ("sign-in", "admin:login")


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    seconds: int
    message: str

    def allows(self, who: object) -> bool:
        """Count one more try. The count is forgotten `seconds` after the first."""
        return temporary.count(self._key(who), self.seconds) <= self.most

    def _key(self, who: object) -> str:
        return f"rate/{self.name}/{who}"


@dataclass(frozen=True)
class BatchedRate(Rate):
    """For what must cost no query. A worker counts in its memory, and shares each full batch."""

    batch: int = 100

    def allows(self, who: object) -> bool:
        key = self._key(who)
        cache.add(key, 0, self.seconds)
        try:
            here = cache.incr(key)
            is_due = here <= self.most and here % self.batch == 0
            if is_due and temporary.count(key, self.seconds, by=self.batch) > self.most:
                here = cache.incr(key, self.most)  # So that the rest are refused without asking.
        except ValueError:  # It expired just now.
            return True
        return here <= self.most


def _tries(name: str, most: int, what: str) -> Rate:
    message = f"There have been too many {what} from this network. Try again in 15 minutes."
    return Rate(name, most, 15 * 60, message)


# A whole club can share one address, and a full table must be able to join from it.
JOINING = _tries("joining", 120, "tries at joining")
# django-axes counts for one name at a time. This stops someone who tries many names.
PASSWORDS = _tries("passwords", 60, "tries at a password")
RECOVERY = _tries("recovery", 20, "tries at a recovery code")
SIGNING_UP = _tries("signing-up", 30, "tries at signing up")
TAPS = BatchedRate("taps", 5000, 10, "That is too many taps at once. Wait ten seconds.")

BY_ROUTE = {
    "join": JOINING,
    "come-back": JOINING,
    "join-solo": JOINING,
    "sign-in": PASSWORDS,
    "account": PASSWORDS,
    "admin:login": PASSWORDS,
    "admin:password_change": PASSWORDS,
    "recover": RECOVERY,
    "sign-up": SIGNING_UP,
}


def exceeded(request: HttpRequest) -> Rate | None:
    """Count this POST, and return the rate that it goes over, if any."""
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route in SIGN_IN_ROUTES and _name_is_paused(request):
        return None  # No password is checked, so it needn't use up the neighbours' tries.
    if rate := BY_ROUTE.get(route):
        return None if rate.allows(_network(request)) else rate
    return None if TAPS.allows(request.user.pk or _network(request)) else TAPS


def _name_is_paused(request: HttpRequest) -> bool:
    name = request.POST.get("username", "")
    return "\0" not in name and bool(AxesProxyHandler.is_locked(request, {"username": name}))


def _network(request: HttpRequest) -> str:
    """The sender's address. Anyone with one IPv6 address has a /64 of them."""
    try:
        address = ipaddress.ip_address(get_client_ip_address(request) or "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
