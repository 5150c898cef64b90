"""Signing in without a password: one-time links, and a guest's recovery code.

Opening a link does nothing; pressing its button spends it.
"""

import base64
import hashlib
import re
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Link, User

LIFETIME = timedelta(days=1)
HAND_OVER_LIFETIME = timedelta(minutes=10)
DEAD = (
    "This link has been used or has expired. Starting Wardrum again prints a new one, "
    "and a device that is signed in can show a new QR code."
)
# A code has no 0, 1 or 8, so those can only be misread letters.
LOOKALIKES = str.maketrans("018", "OIB")


def set_up_link() -> str | None:
    """A path that makes the install's owner, while it has none."""
    return None if has_owner() else reverse("set-up", args=[_issue(None)])


def sign_in_link(user: User, lifetime: timedelta = LIFETIME) -> str:
    return reverse("enter", args=[_issue(user, lifetime)])


def password_reset_link(user: User, seed: str = "") -> str:
    """A sign-in link for someone who may have forgotten their password. It ends earlier ones.

    Whoever keeps the `seed` can see the link again, with `password_reset_links`.
    """
    Link.objects.filter(user=user, resets_password=True).delete()
    token = _seeded(seed, user) if seed else ""
    return reverse("enter", args=[_issue(user, resets_password=True, token=token)])


def password_reset_links(seed: str) -> dict[User, str]:
    """The links made from `seed` that still work."""
    found = {}
    for link in _unexpired().filter(resets_password=True).select_related("user").order_by("pk"):
        if link.user and link.digest == _digest(token := _seeded(seed, link.user)):
            found[link.user] = reverse("enter", args=[token])
    return found


def recovery_code(user: User) -> str:
    """Such as "KQ3D-7XWM-4TPA-12", or "" for someone with a password.

    It is worked out from the random stand-in for a guest's password, so nothing is stored,
    and it stops working when that changes.
    """
    if not user.is_guest:
        return ""
    mac = salted_hmac("recovery", f"{user.pk}:{user.password}", algorithm="sha256")
    letters = base64.b32encode(mac.digest()).decode()
    return f"{letters[:4]}-{letters[4:8]}-{letters[8:12]}-{user.pk}"


def recover(code: str) -> User | None:
    """The guest whose code this is, however it was spaced or capitalised."""
    parts = re.fullmatch(r"(.{12})([0-9]{1,12})", re.sub(r"[\W_]", "", code.upper()))
    user = User.objects.filter(pk=parts[2]).first() if parts else None
    if parts is None or user is None:
        return None
    typed = f"{parts[1].translate(LOOKALIKES)}{user.pk}"
    if not constant_time_compare(typed, recovery_code(user).replace("-", "")):
        return None
    owner = user.merged_into or user
    return owner if owner.is_active and owner.is_guest else None


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def find(token: str, *, set_up: bool) -> Link:
    link = _unexpired().filter(digest=_digest(token), user__isnull=set_up).first()
    if link is None or (has_owner() if link.user is None else not link.user.is_active):
        raise Http404(DEAD)
    return link


def use_up(link: Link) -> None:
    # Of two presses at once, only one deletes the row.
    deleted, _ = _unexpired().filter(pk=link.pk).delete()
    if not deleted:
        raise Http404(DEAD)


def _seeded(seed: str, user: User) -> str:
    mac = salted_hmac("way back in", f"{seed}:{user.pk}", algorithm="sha256")
    return base64.urlsafe_b64encode(mac.digest()[:24]).decode()


def _issue(
    user: User | None,
    lifetime: timedelta = LIFETIME,
    resets_password: bool = False,
    token: str = "",
) -> str:
    Link.objects.filter(expires__lte=timezone.now()).delete()
    token = token or secrets.token_urlsafe(24)
    Link.objects.create(
        digest=_digest(token),
        user=user,
        expires=timezone.now() + lifetime,
        resets_password=resets_password,
    )
    return token


def _unexpired() -> QuerySet[Link]:
    return Link.objects.filter(expires__gt=timezone.now())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
