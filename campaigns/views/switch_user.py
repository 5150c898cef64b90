"""Changing who a browser is. A guest has no password, so they are never dropped unawares."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.accounts import merge_users, sign_in_links
from campaigns.models import User
from rules.refusal import Refusal


def sign_in_as(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="campaigns.signed_in.Backend")


def question(request: HttpRequest, other: User | None = None) -> dict[str, Any]:
    """What `same_person.html` asks of someone who is signed in, and about to sign in as `other`."""
    me = request.user
    if not isinstance(me, User) or (other and not merge_users.may_merge(me, other)):
        return {}
    asked = {
        "name": str(me),
        "holdings": merge_users.describe_belongings(me),
        "code": sign_in_links.recovery_code(me),
        # Where a GM has vouched for it, the answer can be left to `switch_to`.
        "required": not (me.came_back_as_id or me.former_selves.exists()),
        "answer": request.POST.get("same_person"),
    }
    return {"same_person": asked}


def switch_to(request: HttpRequest, proved: User) -> User:
    """Sign in as `proved`, joined with whoever was signed in if they are one person."""
    me, user = request.user, proved
    if isinstance(me, User) and merge_users.may_merge(me, proved):
        answer = request.POST.get("same_person")
        if answer == "yes" or (answer is None and merge_users.known_to_be_same_person(me, proved)):
            user = _join(request, me, proved)
    sign_in_as(request, user)
    return user


def _join(request: HttpRequest, me: User, proved: User) -> User:
    try:
        user = merge_users.merge(me, proved)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return proved
    holdings = merge_users.describe_belongings(user)
    outcome = f"You are one person now, with {holdings}." if holdings else "You are one person now."
    way_in = (
        "Either recovery code opens all of it."
        if user.is_guest
        else f"On other devices, sign in as {user.username}. The recovery code no longer works."
    )
    messages.success(request, f"{outcome} {way_in}")
    return user


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    me = request.user
    if not isinstance(me, User):
        return redirect("sign-in")
    if request.method == "POST" and (not me.is_guest or "warned" in request.POST):
        auth.logout(request)
        return redirect("sign-in")
    context = {
        "code": sign_in_links.recovery_code(me),
        "holdings": merge_users.describe_belongings(me),
    }
    return render(request, "campaigns/accounts/sign_out.html", context)
