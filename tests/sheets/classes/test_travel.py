"""Classes and ancestries in exports, and on the move."""

import pytest

from sheets import class_list
from sheets.models import Creature, OwnAncestry, OwnClass
from tests.campaigns.exports.carrying import assert_same, exported, imported, resealed, upload
from tests.factories import MemberFactory, character, fresh
from tests.seat import Seat, text
from tests.sheets.classes.own import add_gnome, add_ranger, figures, stats_of


@pytest.fixture
def their_gm(gm):
    return Seat(MemberFactory(user=gm.member.user, role="gm"))


@pytest.fixture
def visitor(player, their_gm):
    return Seat(MemberFactory(user=player.member.user, campaign=their_gm.campaign))


@pytest.fixture
def arn(gm, player):
    add_ranger(gm)
    add_gnome(gm)
    return character(
        player.member, character_class="ranger", ancestry="Gnome", ancestry_key="gnome", level=3
    )


def file_of(seat, who):
    return seat.get("export-character", "sheet", who).content


def bring(seat, data):
    answer = upload(seat.client, seat.url("import-character"), data)
    assert answer.status_code == 302, text(answer)
    return Creature.objects.filter(campaign=seat.campaign).latest("pk")


def test_k1_a_class_and_an_ancestry_travel_once_with_a_character(gm, player, visitor, arn):
    add_ranger(gm, name="Assassin")
    data = file_of(player, arn)
    assert b"Assassin" not in data
    for _ in range(2):
        assert figures(bring(visitor, data)) == figures(arn)
    for model in (OwnClass, OwnAncestry):
        assert model.objects.get(campaign=visitor.campaign).hidden
    visitor.undo()


def test_k1_a_different_class_of_that_key_is_left_alone(player, their_gm, visitor, arn):
    add_ranger(their_gm, hit_die=4, missile_bonus="")
    add_gnome(their_gm, dark_sight=10)
    local = character(their_gm.member, character_class="ranger", ancestry_key="gnome")
    before = figures(local)
    assert figures(bring(visitor, file_of(player, arn))) == figures(arn)
    assert figures(local) == before
    offered = class_list.offered_classes(visitor.campaign)
    assert [each.hit_die for each in offered if each.name == "Ranger"] == [4]


@pytest.mark.parametrize("changed_here", [True, False])
def test_k1_a_shipped_class_that_either_table_changed(gm, player, their_gm, changed_here):
    changer = gm if changed_here else their_gm
    changer.edit("edit-class", "class", "halfling", hit_die=12)
    changer.edit("edit-class", "ancestry", "halfling", missile_bonus=3)
    pip = character(player.member, character_class="halfling", ancestry="Halfling")
    local = character(their_gm.member, character_class="halfling")
    before = figures(pip), figures(local)
    gm.post("move-character", "sheet", pip, to=their_gm.campaign.pk)
    assert fresh(pip).archived
    assert (figures(Creature.objects.latest("pk")), figures(local)) == before


def test_k1_a_class_that_plays_the_same_is_used(player, their_gm, visitor, hero):
    their_gm.edit("edit-class", "class", "fighter", kit="club", summary="Hits things")
    assert bring(visitor, file_of(player, hero)).adventurer.character_class == "fighter"


def test_k1_undoing_an_import_takes_its_class_away(player, visitor, arn):
    bring(visitor, file_of(player, arn))
    visitor.undo()
    assert not OwnClass.objects.filter(campaign=visitor.campaign).exists()


@pytest.mark.parametrize(
    "edit",
    [
        lambda tables: tables.pop("sheets.ownclass"),
        lambda tables: tables.pop("sheets.ownancestry"),
        lambda tables: tables["sheets.ownclass"][0].update(experience="9, 1"),
        lambda tables: tables["sheets.ownclass"][0].update(attack_and_saves=""),
        lambda tables: tables["sheets.ownclass"][0].update(ancestry="troll"),
        lambda tables: tables["sheets.ownclass"][0].update(name=""),
        lambda tables: tables["sheets.ownclass"].append(tables["sheets.ownclass"][0] | {"id": 2}),
    ],
)
def test_a_file_whose_class_is_missing_or_unreadable_is_refused(player, visitor, arn, edit):
    data = resealed(file_of(player, arn), edit)
    assert "edited or damaged" in text(
        upload(visitor.client, visitor.url("import-character"), data)
    )
    assert not Creature.everything.filter(campaign=visitor.campaign).exists()


def test_k1_a_campaigns_export_holds_its_classes(gm, arn):
    gm.tap("hide-class", "class", "thief", hidden="yes")
    copy = imported(gm, data := exported(gm))
    assert_same(data, exported(copy))
    assert figures(Creature.objects.get(campaign=copy.campaign)) == figures(arn)


@pytest.mark.parametrize(
    ("key", "ancestry", "missiles"),
    [("halfling", "", 0), ("thief", "Stout halfling", 0), ("thief", "Human", None)],
)
def test_k2_k4_a_sheet_from_an_older_file_keeps_its_figures(player, key, ancestry, missiles):
    who = character(player.member, character_class=key, ancestry=ancestry, dexterity=18)

    def as_it_was(tables):
        for column in ("xp_bonus", "missile_bonus", "ancestry_key", "languages", "making"):
            del tables["sheets.adventurer"][0][column]

    copy = bring(player, resealed(file_of(player, who), as_it_was, version=1))
    assert (stats_of(copy).xp_bonus, stats_of(copy).missile_bonus) == (0, 0)
    assert copy.adventurer.missile_bonus == missiles
    assert stats_of(who).xp_bonus > 0
