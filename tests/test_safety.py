"""What must hold for every route, every model and every field, including those added later."""

import contextlib
import re
from http.cookies import SimpleCookie

import pytest
from django.contrib import admin
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import connection, models, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.accounts import sign_in_links
from campaigns.act import own_write
from campaigns.models import Entry, GameRow, Install, User
from campaigns.system import temporary
from encounters.models import DueSave, Fight
from sheets.models import Barbarian, Gates, Resisted, Wound
from spellbooks.models import Ruling, Spellbook, Word, WordList
from tests.admin import OURS, an_admin, change_url, url
from tests.factories import MemberFactory
from tests.seat import fields, text
from tests.test_routes import ARGUMENTS, LISTED, url_for, world  # noqa: F401 (a fixture)

MARKUP = "\"'><xss>"
HUGE = "9" * 30
PICKED = re.compile(r"""<(?:select|input type="(?:hidden|radio|checkbox)")[^>]* name="([^"]+)""")
# No person types these: they are keys, or what a rule has read and written back.
NOT_TYPED = {"password", "digest", "code", "fingerprint"}


@pytest.fixture
def scene(world, gm, hero):  # noqa: F811
    """The routes' world, with a row of every model."""
    here = {"campaign": gm.campaign}
    sign_in_links.sign_in_link(gm.member.user)
    Install.objects.get_or_create()
    with own_write():
        Gates.objects.create(creature=hero, outcome="lived", **here)
        Wound.objects.create(creature=hero, amount=1, hp_before=2, hp_after=1, clock=0, **here)
        Resisted.objects.create(
            creature=hero, threat="fire", effects={"amount": "3"}, clock=0, **here
        )
        poison = {"name": "Poison", "effects": {"does": "kills", "save": "death"}, "round": 99}
        DueSave.objects.create(fight=Fight.objects.first(), source=hero, **poison, **here)
        Spellbook.objects.create(creature=hero, given=True, **here)
        Word.objects.create(creature=hero, text="Fire", **here)
        Ruling.objects.create(combination="Fire", text="It burns.", **here)
        WordList.objects.create(**here)
    gm.edit("begin-book", Barbarian.objects.get(), book="the-stolen-river")
    assert not [model for model in OURS if not model._base_manager.exists()]
    return world


def addresses(arguments, user, method):
    names = [name for name, (_, methods) in LISTED.items() if method in methods]
    return {name: url_for(name, arguments, user) for name in names if name != "set-up"}


@contextlib.contextmanager
def leaving_no_trace(client):
    cookies = {key: morsel.value for key, morsel in client.cookies.items()}
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = SimpleCookie(cookies)
    temporary.file().unlink(missing_ok=True)  # The throttles' counts.
    cache.clear()


def admin_pages():
    yield reverse("admin:index")
    for model in OURS:
        yield url(model, "changelist")
        yield change_url(model._base_manager.order_by("pk").first())


def fill_with_markup(row):
    values = {}
    for field in row._meta.fields:
        is_text = isinstance(field, models.CharField | models.TextField)
        if is_text and field.editable and not field.choices and field.name not in NOT_TYPED:
            for value in (f"{MARKUP}{row.pk}", f"{MARKUP} 1d6"):
                with contextlib.suppress(ValidationError):
                    field.run_validators(value)
                    values.setdefault(field.name, value)
    with own_write():
        type(row)._base_manager.filter(pk=row.pk).update(**values)


@pytest.mark.same_on_any_database
def test_markup_in_every_text_field_stays_text_on_every_page(scene, gm, player, hero):
    arguments, _, data = scene
    owner = an_admin()
    for model in set(OURS) - {Entry}:
        for row in model._base_manager.all():
            fill_with_markup(row)
    gm.tap("hit-points", who=hero.pk, amount=1)  # So that the log holds some too.
    pages = addresses(arguments, gm.member.user, "get").values()
    visits = [(client, page) for client in (gm.client, player.client) for page in pages]
    visits += [(Client(), reverse("join", args=[arguments["code"]]))]
    visits += [(owner, page) for page in (*admin_pages(), change_url(gm.last))]
    shown = 0
    for client, page in visits:
        response = client.get(page, data if client is not owner else {}, follow=True)
        if response["Content-Type"].startswith("text/html"):
            assert "<xss" not in response.text.lower(), page
            shown += "&lt;xss&gt;" in response.text
            assert "default-src 'self'" in response["Content-Security-Policy"], page
    assert shown > 100


# Each is sent to every route, for the taps that have no form to read the names from.
LOOSE_FIELDS = "who effect amount name text roll side group target to word seen key answer"


def test_no_value_in_any_form_breaks_a_page(scene, gm, caplog):
    arguments, _, data = scene
    for name, page in addresses(arguments, gm.member.user, "post").items():
        opened = fields(gm.client.get(page, data)) if "get" in LISTED[name][1] else {}
        markup, huge = (dict.fromkeys([*opened, *LOOSE_FIELDS.split()], v) for v in (MARKUP, HUGE))
        sane = {key: value for key, value in (data | opened).items() if key in ("who", "seen")}
        marked_up = [markup | sane | {"key": ""}] if connection.vendor == "sqlite" else []
        for sent in (huge, huge | sane, *marked_up):  # Markup is the same to any database.
            with leaving_no_trace(gm.client):
                response = gm.client.post(page, sent, headers={"HX-Request": "true"})
            assert response.status_code < 500, name
            assert "<xss" not in response.text.lower(), name
            assert "didn't fit" not in caplog.text, name


def test_a_null_character_is_refused_before_any_view(gm):
    assert "Null characters" in gm.refused("roll", roll="d6", anything="a\0b")
    assert "Null characters" in gm.refused("roll", roll="d6", **{"face:\0": "1"})
    assert "Null characters" in text(gm.client.get("/?q=%00"))
    assert gm.client.get("/join/a%00b/").status_code == 404


def test_a_counter_that_refills_to_nothing_is_refused(player, hero):
    opened = fields(player.get("add-skill", hero)) | {"name": "Luck", "count": 1, "refills": "on"}
    assert "Say how many" in player.refused("add-skill", hero, **opened)


def test_no_address_breaks_a_page(scene, gm, caplog):
    arguments, _, _ = scene
    for name, (_, methods) in LISTED.items():
        for key in ARGUMENTS[name]:
            if key.endswith("_id"):
                page = url_for(name, arguments | {key: HUGE}, None)
                assert getattr(gm.client, methods[0])(page).status_code == 404, page
    query = dict.fromkeys([*LOOSE_FIELDS.split(), "before", "page", "tab", "q", "book"], HUGE)
    for page in addresses(arguments, gm.member.user, "get").values():
        assert gm.client.get(page, query).status_code < 500, page
    assert "didn't fit" not in caplog.text


@pytest.mark.parametrize("bad", [HUGE, "%00", "x"])
def test_no_address_or_tick_breaks_the_admin(bad, hero):
    owner, page = an_admin(), url(type(hero), "changelist")
    for query in ("q", "p", "o", "campaign", "id__in", "hp__gt", "player__id__exact"):
        assert owner.get(f"{page}?{query}={bad}").status_code < 500, query
    assert owner.get(f"{page}{bad}/change/").status_code in (302, 404)
    assert owner.post(page, {"action": "archive", "_selected_action": bad}).status_code < 500
    opened = fields(owner.get(change_url(hero)))
    assert owner.post(change_url(hero), opened | {"player": bad}).status_code in (200, 422)


@pytest.mark.parametrize("here", ["http://[", f"/c/{HUGE}/", "/c/1/%00", "nowhere"])
def test_a_tap_from_a_nonsense_page_is_answered(here, gm):
    headers = {"HX-Request": "true", "HX-Current-URL": here}
    assert gm.client.post(gm.url("roll"), {"roll": "d6"}, headers=headers).status_code == 200


@pytest.mark.same_on_any_database
def test_every_write_needs_the_csrf_token(scene, gm):
    forged = Client(enforce_csrf_checks=True)
    forged.cookies = an_admin().cookies
    pages = [*addresses(scene[0], gm.member.user, "post").values(), "/set-up/any/"]
    for page in (*pages, *admin_pages(), url(User, "invite"), "/admin/login/"):
        response = forged.post(page)
        assert response.status_code == 403, page
        assert "403_csrf.html" in [template.name for template in response.templates], page


@pytest.mark.same_on_any_database
def test_no_get_writes_anything(scene, gm, player):
    pages = addresses(scene[0], gm.member.user, "get").values()
    for page in pages:
        with CaptureQueriesContext(connection) as queries:
            gm.client.get(page, scene[2])
        writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        assert not writes, page


@pytest.mark.same_on_any_database
def test_no_id_from_another_campaign_is_taken_in_any_field(scene, gm):
    arguments, _, data = scene
    far = 10**6
    abroad = MemberFactory(id=far, name="Faraway").campaign
    with own_write():
        for model in (m for m in OURS if issubclass(m, GameRow) and m._meta.model_name != "member"):
            row = model.everything.first()
            row.pk, row.campaign = far, abroad
            for field in row._meta.fields:
                if field.is_relation and issubclass(field.related_model, GameRow):
                    setattr(row, field.attname, far)
            row.save(force_insert=True)
    tried = 0
    for name, page in addresses(arguments, gm.member.user, "post").items():
        if "campaign_id" not in ARGUMENTS[name]:
            continue
        opened = gm.client.get(page, data) if "get" in LISTED[name][1] else None
        form = data | (fields(opened) if opened else {})
        # An id is picked, or carried in a hidden field. Nobody types one.
        picked = PICKED.findall(opened.text) if opened else ["who", "effect", "side", "word"]
        for field in set(picked) - {"seen", "csrfmiddlewaretoken"}:
            tried += 1
            with leaving_no_trace(gm.client):
                gm.client.post(page, form | {field: far})
                assert str(far) not in str([gm.last.changes, gm.last.used]), (name, field)
    assert tried > 100


@pytest.mark.same_on_any_database
def test_no_admin_list_costs_more_queries_as_it_grows(scene):
    owner = an_admin()

    def cost(model):
        with CaptureQueriesContext(connection) as queries:
            assert owner.get(url(model, "changelist")).status_code == 200
        return len(queries)

    for model in OURS:
        listed, rows = admin.site.get_model_admin(model), model._base_manager.count()
        with pytest.MonkeyPatch.context() as patch:
            # An empty list against a full one, so one row is enough to show a query for each.
            everything = listed.get_queryset
            patch.setattr(listed, "get_queryset", lambda r, all_=everything: all_(r).filter(pk=0))
            empty = cost(model)
        assert cost(model) <= empty, f"{rows} of {model.__name__}"
