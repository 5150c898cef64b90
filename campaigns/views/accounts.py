"""Set-up, signing in, recovery and one's own account."""

import time
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import sign_in_links
from campaigns.display import join_links
from campaigns.forms.accounts import AccountForm, RecoveryForm, SignInForm
from campaigns.models import User
from campaigns.views.switch_user import question, sign_in_as, switch_to
from campaigns.web.access import signed_in
from campaigns.web.form_pages import form_page, form_view, posted
from rules.refusal import Refusal

# In the session: until when a password may be set without the old one.
RESET_UNTIL = "reset_until"
RESET_SECONDS = 15 * 60


def offer_phones(request: HttpRequest) -> None:
    """Answer the “Let phones in” button of a page that shows a QR code."""
    if "phones" in request.POST:
        try:
            join_links.let_phones_in(request)
        except Refusal as refusal:
            messages.error(request, str(refusal))


def _next(request: HttpRequest) -> str:
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def _sign_up_is_open() -> bool:
    return getattr(settings, "OPEN_SIGN_UP", False)


class SignIn(LoginView):
    template_name = "campaigns/accounts/sign_in.html"
    form_class = SignInForm
    extra_context = {"has_owner": sign_in_links.has_owner, "may_sign_up": _sign_up_is_open}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # Two accounts are never joined, so only a guest has anything to be asked.
        is_guest = isinstance(self.request.user, User) and self.request.user.is_guest
        return super().get_context_data(**kwargs) | (question(self.request) if is_guest else {})

    def form_valid(self, form: Any) -> HttpResponse:
        switch_to(self.request, form.get_user())
        return HttpResponseRedirect(self.get_success_url())


@login_not_required
@form_view
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not _sign_up_is_open():
        raise Http404("Sign-up is closed here. Ask whoever runs this Wardrum for an invitation.")
    if request.user.is_authenticated:
        return redirect("home")
    form = AccountForm(posted(request), User(runs_games=True))
    if not form.is_valid():
        return form_page(request, "campaigns/accounts/sign_up.html", form=form)
    sign_in_as(request, form.save())
    return redirect("home")


@login_not_required
@form_view
@never_cache
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    link = sign_in_links.find(token, set_up=True)
    form = AccountForm(posted(request), User(is_staff=True, is_superuser=True))
    if not form.is_valid():
        return form_page(request, "campaigns/accounts/set_up.html", form=form)
    with transaction.atomic():
        sign_in_links.use_up(link)
        sign_in_as(request, form.save())
    return redirect("new-campaign")


@login_not_required
@form_view
@never_cache
def enter(request: HttpRequest, token: str) -> HttpResponse:
    link = sign_in_links.find(token, set_up=False)
    assert link.user is not None
    if request.method != "POST":
        context = {"name": str(link.user)} | question(request, link.user)
        return render(request, "campaigns/accounts/enter.html", context)
    sign_in_links.use_up(link)
    user = switch_to(request, link.user)
    # A guest's link must not reset the password of an account that the guest was joined to.
    may_reset = link.resets_password and (user == link.user or user.is_guest)
    if may_reset and (link.user.runs_games or not user.is_guest):
        request.session[RESET_UNTIL] = time.time() + RESET_SECONDS
        return redirect("account")
    if path := _next(request):
        return redirect(path)
    seats = user.seats.filter(campaign__archived=False, campaign__solo=False)
    return redirect("arrive", seats[0].campaign_id) if len(seats) == 1 else redirect("home")


@form_view
@never_cache
def another_device(request: HttpRequest) -> HttpResponse:
    """A guest's recovery code. A POST makes the QR code that signs another device in."""
    user, back = signed_in(request), _next(request)
    context = {"code": sign_in_links.recovery_code(user), "back": back}
    if request.method == "POST":
        offer_phones(request)
        path = sign_in_links.sign_in_link(user, sign_in_links.HAND_OVER_LIFETIME)
        context |= join_links.to(request, f"{path}?{urlencode({'next': back})}" if back else path)
    return render(request, "campaigns/accounts/another_device.html", context)


@login_not_required
@form_view
@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(posted(request))
    if not form.is_valid():
        return form_page(request, "campaigns/accounts/recover.html", form=form, **question(request))
    user = switch_to(request, form.cleaned_data["code"])
    has_tables = user.runs_games or user.seats.filter(campaign__solo=False).exists()
    return redirect(_next(request) or ("home" if has_tables else "solo"))


@require_POST
def replace_recovery_code(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.is_guest:
        user.set_unusable_password()
        user.save(update_fields=["password"])
        user.end_other_ways_in()
        auth.update_session_auth_hash(request, user)
        messages.success(request, "The old code no longer works. Other devices are signed out.")
    return redirect("another-device")


@form_view
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    forgotten = time.time() < request.session.get(RESET_UNTIL, 0)
    form = AccountForm(posted(request), signed_in(request), forgotten=forgotten)
    if not form.is_valid():
        return form_page(request, "campaigns/accounts/account.html", form=form)
    user = form.save()
    request.session.pop(RESET_UNTIL, None)
    auth.update_session_auth_hash(request, user)
    messages.success(request, f"You can now sign in as {user.username} on any device.")
    return redirect("home")
