import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from adventures.sample import sample_campaign
from campaigns import raw_sql
from campaigns.models import Entry, Tracked, User
from sheets.models import Creature
from tests.factories import CreatureFactory
from tests.snapshots import columns


def test_every_model_is_read_as_the_orm_reads_it(gm, player):
    sample_campaign.play(gm.member, player.member)
    for model in apps.get_models():
        if issubclass(model, Tracked | Entry | User | Session):
            stored = model._base_manager.in_bulk()
            found = raw_sql.select(model, {model._meta.pk.column: list(stored)})
            assert {row.pk: columns(row) for row in found} == {
                pk: columns(row) for pk, row in stored.items()
            }


@pytest.mark.parametrize("name", ["' OR 1=1 --", "%s", "100%", '"]'])
def test_text_stays_a_parameter(gm, hero, name):
    odd = CreatureFactory(campaign=gm.campaign, name=name)
    assert raw_sql.select(Creature, {"name": name}) == [odd]
    assert raw_sql.select(Creature, {"name": [name, "Nobody"]}) == [odd]


def test_there_can_be_more_ids_than_a_statement_has_parameters(hero):
    assert raw_sql.select(Creature, {"id": list(range(hero.pk, hero.pk + 300_000))}) == [hero]


def test_rows_are_found_by_a_key_in_their_json(gm):
    troll = CreatureFactory(campaign=gm.campaign, defences={"regenerates": 3})
    CreatureFactory(campaign=gm.campaign, defences={"immune_to": ["fire"]})
    CreatureFactory(campaign=gm.campaign)
    assert raw_sql.select(Creature, {"defences__has_key": "regenerates"}) == [troll]
