"""The admin's intermediate pages: confirming an action, and showing the links that it made."""

import secrets
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.accounts import sign_in_links
from campaigns.admin.namesakes import describe
from campaigns.display import join_links
from campaigns.models import User
from campaigns.web.access import signed_in


def confirmation_data(request: HttpRequest) -> Any:
    """The data for an action's form: None until the question has been put."""
    return request.POST if "answered" in request.POST else None


def ask(
    source: admin.ModelAdmin[Any], request: HttpRequest, title: str, lead: str, form: forms.Form
) -> HttpResponse:
    """The form posts back to the same action, with the same rows ticked."""
    carried = [
        (name, value)
        for name in ("action", "select_across", "_selected_action")
        for value in request.POST.getlist(name)
    ]
    return _page(source, request, "admin/ask.html", title, lead=lead, form=form, carried=carried)


def make_reset_links(
    source: admin.ModelAdmin[Any], request: HttpRequest, users: Iterable[User]
) -> HttpResponse:
    """The links get a page of their own, so that reloading it makes nothing new."""
    users = list(users)
    if not signed_in(request).is_superuser and any(u.is_staff or u.is_superuser for u in users):
        raise PermissionDenied("Only an owner can make a link that signs in as an admin.")
    seed = secrets.token_urlsafe(24)
    for user in users:
        if user.is_active:
            source.log_change(request, user, "Made a sign-in link.")
            sign_in_links.password_reset_link(user, _for_this_admin(request, seed))
        else:
            messages.error(request, f"{user} is switched off. Tick “Active” on their page first.")
    if not any(user.is_active for user in users):
        return redirect(request.get_full_path())
    return redirect("admin:campaigns_user_reset_links", seed)


def show_reset_links(
    source: admin.ModelAdmin[Any], request: HttpRequest, seed: str
) -> HttpResponse:
    found = sign_in_links.password_reset_links(_for_this_admin(request, seed))
    ways = [join_links.to(request, path) | {"name": describe(user)} for user, path in found.items()]
    return _page(source, request, "admin/sign_in_links.html", "Sign-in links", ways=ways)


def _for_this_admin(request: HttpRequest, seed: str) -> str:
    """The page's address is in the browser's history, and is no use to anyone else."""
    return f"{signed_in(request).pk}:{seed}"


def _page(
    source: admin.ModelAdmin[Any], request: HttpRequest, template: str, title: str, **context: Any
) -> HttpResponse:
    context |= source.admin_site.each_context(request) | {"title": title, "opts": source.opts}
    return render(request, template, context)
