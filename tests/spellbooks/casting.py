"""Casters for tests, and what their pages offer."""

import re
from html import unescape

from django.http import QueryDict

from campaigns import runner
from sheets import stats
from spellbooks.casters import Caster
from spellbooks.ways import ready_spells
from tests.factories import fresh
from tests.seat import fields

BUTTON = re.compile(r'hx-get="[^"?]*/aim/\?([^"]*)"[^>]*aria-label="(?:Cast|Declare) ([^"]*)"')


def caster_of(creature):
    campaign = fresh(creature.campaign)
    return Caster.of(stats.load_one(fresh(creature), campaign), campaign)


def ready(creature):
    return {spell.name: spell for spell in ready_spells(caster_of(creature))}


def run(seat, creature, action):
    """`action` takes the act and the caster."""
    runner.run(
        seat.member,
        lambda act: action(act, Caster.of(stats.load_one(creature, act.campaign), act.campaign)),
    )


def buttons(seat, creature):
    """The name of each spell that the Magic tab offers to cast, and its query."""
    found = BUTTON.findall(seat.get("magic", creature).text)
    return [(unescape(name), QueryDict(unescape(query)).dict()) for query, name in found]


def castable(seat, creature):
    return [name for name, _ in buttons(seat, creature)]


def aimed(seat, creature, name, **choices):
    """What the dialog would send for that spell, with the caster ticked."""
    query = dict(buttons(seat, creature))[name]
    return fields(seat.get("aim-spell", creature, **query, **choices)) | {"at": creature.pk}


def spell_id(seat, creature, name):
    page = seat.get("magic", creature).text
    return re.search(rf'value="([^"]*)" aria-label="Memorise {name}"', page)[1]


def memorise(seat, creature, *names):
    for name in names:
        seat.tap("fill-slot", creature, spell=spell_id(seat, creature, name))
