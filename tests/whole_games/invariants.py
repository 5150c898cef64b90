"""What must hold after every action, undo and redo."""

import re
from collections import Counter

from django.apps import apps

from campaigns import raw_sql
from campaigns.models import Campaign, Tracked
from rules.gear.wares import spelling
from sheets.models import Creature, Item
from tests.seat import text
from tests.whole_games.filling import GM_ONLY, WROTE_THIS

# Foes who may be hidden are named from this, and no two lots alike.
STRANGER = re.compile(r"Zq[a-z]{3}")
NEVER_FOR_PLAYERS = re.compile(rf"{GM_ONLY}|Wandering check|moon rises|is cursed: ")


def play_state(campaign):
    """Every row that isn't archived, less the revisions, which only ever rise."""
    rows = {}
    for model in apps.get_models():
        if issubclass(model, Tracked):
            here = {"id" if model is Campaign else "campaign_id": campaign.pk, "archived": False}
            names = [each.attname for each in model._meta.fields if "revision" not in each.name]
            for row in raw_sql.select(model, here):
                rows[model._meta.label_lower, row.pk] = {name: getattr(row, name) for name in names}
    return rows


def belongings(campaign):
    """How many of each thing there are, whoever has them."""
    counted = Counter()
    items = Item.objects.filter(campaign=campaign).exclude(owner__archived=True)
    for name, bonus, quantity in items.values_list("name", "bonus", "quantity"):
        counted[spelling(name), bonus] += quantity
    return counted


def difference(after, before):
    return {thing: n for thing in {*after, *before} if (n := after[thing] - before[thing])}


def notes(campaign):
    return dict(Creature.objects.filter(campaign=campaign).values_list("pk", "notes"))


def rows_changed_by(entry, model=Tracked):
    for ref in entry.changes:
        label, pk = ref.split(":")
        if issubclass(changed := apps.get_model(label), model):
            yield changed.everything.get(pk=pk)


def check_rows_are_valid(entry):
    for row in rows_changed_by(entry):
        if not row.archived:
            row.full_clean()


def check_coins_are_in_the_purse(gm, entry):
    for row in rows_changed_by(entry, Item):
        if row.kind != "coins" or row.name not in ("gp", "sp", "cp"):
            continue
        if row.owner is None or not (row.owner.archived or row.owner.is_monster):
            same = {"campaign": gm.campaign, "owner": row.owner, "kind": "coins", "name": row.name}
            held = sum(Item.objects.filter(**same, place="").values_list("quantity", flat=True))
            page = gm.get("gear", row.owner) if row.owner else gm.get("table")
            shown = f'"{held:,} {row.name}: hand some over"' in page.text
            assert shown or not held, f"{held} {row.name} aren't shown."


def secret_names(campaign):
    """Of those whom players can't see, unless they can see another of the name."""
    seen, unseen = set(), set()
    for creature in Creature.everything.filter(campaign=campaign, name__startswith="Zq"):
        (unseen if creature.secret else seen).update(STRANGER.findall(creature.name))
    return unseen - seen


def check_no_secret(response, names):
    content = response.text if not response.streaming else response.getvalue().decode()
    for secret in [*NEVER_FOR_PLAYERS.findall(content), *(n for n in names if n in content)]:
        where = response.request["PATH_INFO"]
        at = content.index(secret)
        raise AssertionError(f"{where} tells a player “{content[max(at - 150, 0) : at + 60]}”")
    for label in re.findall(r'name="face:([^"]*)"', content):
        assert not label.startswith("Something"), f"A player is asked for: {text(response)}"


def check_writing_stands(campaign, seat, undoing, before):
    """Only going to someone's notes in the log, and undoing just those, takes them back."""
    if undoing.kind != "undo" or str(undoing).startswith("Undone: Notes on"):
        return
    after = notes(campaign)
    for pk, written in before.items():
        if WROTE_THIS in written and not written.startswith(seat.member.name):
            assert after.get(pk) == written, f"“{undoing}” took back “{written}”"
