"""Using the admin over HTTP."""

from django.apps import apps
from django.test import Client
from django.urls import reverse

from campaigns.models import KeyFingerprint, SentForm, Temporary
from tests.factories import UserFactory
from tests.seat import fields

OURS = [m for m in apps.get_models() if not m.__module__.startswith(("django.", "axes."))]
OURS.remove(SentForm)  # Digests that last minutes, with nothing in them for an admin.
OURS.remove(KeyFingerprint)
OURS.remove(Temporary)


def an_admin(**user):
    client = Client()
    client.user = UserFactory(
        **{"username": "owner", "is_staff": True, "is_superuser": True} | user
    )
    client.force_login(client.user, "campaigns.signed_in.Backend")
    return client


def url(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def change_url(row):
    return url(type(row), "change", row.pk)


def edit(client, row, /, **changes):
    return client.post(change_url(row), fields(client.get(change_url(row))) | changes)


def act_on(client, action, *rows, **answers):
    """Tick rows and choose an action. With `answers`, fill in the page that it asks on."""
    page = url(type(rows[0]), "changelist")
    ticked = {"action": action, "_selected_action": [row.pk for row in rows]}
    response = client.post(page, ticked, follow=True)
    return client.post(page, fields(response) | answers, follow=True) if answers else response
