from fractions import Fraction

import pytest

from rules.barbarian import Gear, GearKind
from sheets.barbarians.display import percent
from tests.factories import fresh
from tests.gamebooks.hero import alone
from tests.seat import fields, text

pytestmark = pytest.mark.django_db


@pytest.fixture
def kara(db):
    return alone()


def test_the_odds_are_shown_with_and_without_luck(kara):
    kara.face("combat 2")
    assert "26% to win Triumph 3.7% · Hard-earned 22.2% · Defeat 74.1%" in kara.reads
    assert "41% to win Triumph 11.1% · Hard-earned 29.6% · Defeat 59.3%" in kara.reads
    assert "Triumph 1/27, Hard-earned 2/9, Defeat 20/27" in kara.page.text


@pytest.mark.parametrize(
    ("chance", "shown"), [("0", "0%"), ("1/999", "<1%"), ("998/999", ">99%"), ("1", "100%")]
)
def test_rounding_keeps_slim_chances(chance, shown):
    assert percent(Fraction(chance)) == shown


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ({"threat": "deadly", "unusual_power": "on"}, "Combat, Danger 4"),
        ({"threat": "medium", "kind": "peril"}, "Peril, Danger 2"),
        ({"threat": "deadly", "rating": "7"}, "Combat, Danger 7"),
    ],
)
def test_a_rating_is_built_or_typed(kara, given, shown):
    kara.seat.edit("rate-danger", kara.row, **given)
    assert shown in kara.reads


def test_a_bad_rating_keeps_the_name(kara):
    response = kara.seat.post("rate-danger", kara.row, name="Ape", kind="combat", rating="lots")
    assert "“lots” won't do. Use a whole number from 1 to 9." in text(response)
    assert fields(response)["name"] == ["Ape"]


def test_only_legal_choices_are_offered_or_taken(kara):
    kara.find("artifact", "Fire pot")
    kara.set("luck", 0)
    kara.face("peril 1")
    assert kara.offered == ["use:artifact:Fire pot", "roll", "withdraw"]
    refusal = kara.seat.refused("choose", kara.row, choice="roll:luck", **kara.as_seen())
    assert "isn't open to you" in refusal
    kara.choose("withdraw")
    kara.face("combat 9")
    kara.choose("burn:artifact:Fire pot", "reward:luck", "decline")
    assert (kara.sheet.luck, kara.sheet.items, kara.sheet.experience) == (1, (), 9)


def test_loot_is_named_and_a_second_reward_costs_a_wound(kara):
    kara.face("combat 1")
    kara.roll(5, 6, 1)
    kara.seat.edit("name-loot", kara.row, kind="weapon 4", name=" Star\n sword ")
    kara.seat.edit("name-loot", kara.row, kind="shield")
    assert "Triumph!" in kara.reads
    kara.choose("pay:shield:Shield")
    assert (kara.sheet.weapon, kara.sheet.might) == (Gear(GearKind.WEAPON, "Star sword", 4), 3)


def test_loot_meant_as_a_reward_never_buys_a_wound(kara):
    kara.face("combat 1")
    kara.roll(5, 6, 1)
    opened = fields(kara.seat.get("name-loot", kara.row))
    kara.choose("waive")
    assert "moved on" in kara.seat.refused("name-loot", kara.row, status=409, **opened)


def test_valuables_are_spent_and_artifacts_used(kara):
    kara.find("valuables", "Idol")
    kara.find("artifact", "Horn")
    kara.choose("spend:valuables:Idol", "use:artifact:Horn", "drop:weapon5:Spear")
    assert kara.sheet.gear == ()
    assert "Fists, hit on 6" in kara.reads


def test_a_double_tap_pays_once(kara):
    kara.face("combat 2")
    kara.roll(1, 1, 1)
    tap = kara.as_seen() | {"choice": "pay:luck"}
    kara.seat.tap("choose", kara.row, **tap)
    kara.seat.tap("choose", kara.row, **tap)
    assert "moved on" in kara.seat.refused("choose", kara.row, status=409, **tap | {"key": "back"})
    assert kara.sheet.luck == 2


def test_a_find_sent_twice_is_one_find(kara):
    opened = fields(kara.seat.get("find-gear", kara.row))
    kara.seat.tap("find-gear", kara.row, **opened)
    kara.seat.tap("find-gear", kara.row, **opened)
    assert len(kara.sheet.items) == 1


def test_a_reload_shows_the_same_dice_and_question(kara):
    kara.face("combat 9")
    kara.choose("roll")
    rolled = kara.seat.last
    (throw,) = rolled.dice
    assert f"{''.join(map(str, throw['faces']))} Defeat." in kara.reads
    assert "9 Wounds" in kara.reads
    assert kara.seat.last == rolled


def test_an_impossible_die_is_refused_and_costs_no_luck(kara):
    kara.face("combat 1")
    typed = {"face:Ape": [7, 1, 1, 1], "dice": "mine", "choice": "roll:luck"}
    assert "not 7" in kara.seat.refused("choose", kara.row, **typed, **kara.as_seen())
    assert kara.sheet.luck == 3


def test_levelling_up_raises_the_maximum_and_offers_a_reward(kara):
    for rating in (9, 3):
        kara.find("artifact")
        kara.face(f"combat {rating}")
        kara.choose("burn:artifact:Artifact", "waive", "decline")
    assert "Level 2! Pick a Reward." in kara.reads
    kara.choose("reward:might")
    assert "Might 4 of 4" in kara.reads


def test_tokens_are_corrected_within_their_limits(kara):
    assert "Luck 1" in text(kara.set("luck", 1))
    assert "Might goes from 0 to 3" in text(kara.set("might", 4))


def test_notes_are_kept_and_never_silently_overwritten(kara):
    kara.seat.tap("write-barbarian-notes", kara.row, text="Para 212", seen="")
    clash = kara.seat.refused("write-barbarian-notes", kara.row, status=409, text="x", seen="")
    assert "Para 212" in clash
    assert "Para 212" in kara.seat.read("journal", kara.row)


def test_retiring_leads_to_the_front_door(kara):
    assert kara.seat.tap("retire-barbarian", kara.row)["HX-Redirect"] == "/solo/"
    assert fresh(kara.row).archived


class TestUndo:
    def die(self, hero):
        hero.face("combat 3")
        hero.roll(1, 1, 1)
        rolled = hero.seat.last
        hero.choose(*["pay:might"] * 3)
        assert hero.sheet.dead
        return rolled

    def undo_all(self, hero):
        while undo := hero.page.context["viewer"].undo:
            hero.seat.tap("undo", undo.id)

    def test_forgiving_takes_back_death_and_the_roll(self, kara):
        self.die(kara)
        self.undo_all(kara)
        assert (kara.sheet.might, fresh(kara.row).fate) == (3, "")
        assert "Face a Danger" in kara.reads

    def test_strict_goes_back_only_as_far_as_the_roll(self):
        kara = alone(undo="strict")
        rolled = self.die(kara)
        assert "the dead stay dead" in text(kara.set("might", 1))
        self.undo_all(kara)
        assert "3 Wounds" in kara.reads
        assert "every roll stands" in kara.seat.refused("undo", rolled)

    def test_moves_are_undone_last_first(self, kara):
        kara.set("luck", 1)
        first = kara.seat.last
        kara.find("item")
        assert "came after it" in kara.seat.refused("undo", first, status=409)


def test_a_foes_article_is_lower_case_in_a_sentence(db):
    brak = alone()
    brak.face("combat 1", name="The Vintner")
    assert "meets the Vintner" in brak.saga


@pytest.mark.parametrize("in_a_book", [False, True])
def test_a_question_that_locks_the_gear_tab_is_asked_there(db, in_a_book):
    finds = [("mount", "Mule"), *(("item", name) for name in "ABCDE")]
    story = ":: Start\n[[Start]]\n" + "\n".join(f"@find {kind} {name}" for kind, name in finds)
    kara = alone(story if in_a_book else None)
    for find in () if in_a_book else finds:
        kara.find(*find)
    kara.choose("drop:mount:Mule")
    for name in "AB":
        gear = kara.seat.get("barbarian-gear", kara.row)
        assert f'value="discard:item:{name}"' in gear.text
        kara.seat.tap("choose", kara.row, choice=f"discard:item:{name}", **kara.as_seen())
    gear = kara.seat.get("barbarian-gear", kara.row).text
    assert ('value="drop:item:C"' in gear, "discard:" in gear) == (True, False)
