"""Special attacks, defences and guesses on the bestiary's pages, the tracker's and the admin's."""

import json
from dataclasses import replace

import pytest
from django.urls import reverse

from encounters.bestiary import monster_rows
from encounters.bestiary.statblocks import SHIPPED, Excerpt, read_many_foes
from encounters.models import Monster
from encounters.models.monster import Draft
from rules.special_attacks import write_special_attacks
from rules.usual_special_attacks import USUAL_SPECIAL_ATTACKS
from sheets.models import Creature
from tests.factories import MonsterFactory
from tests.fights import Tracker
from tests.seat import fields, text

pytestmark = pytest.mark.same_on_any_database

POISON = {"name": "Poison", "effects": {"does": "kills", "threat": "poison", "save": "death"}}
SHIPPED_BY_NAME = {block.name: block for block in SHIPPED}


class OpenForm:
    """A monster's form, doing what its buttons and folds do in a browser."""

    def __init__(self, seat, page, prefix=""):
        self.client, self.data, self.list = seat.client, fields(page), f"{prefix}power"

    def add(self, kind, **typed):
        added = self.client.get(reverse("new-special-attack"), {"list": self.list, "kind": kind})
        return self._take(fields(added), typed)

    def unfold(self, number, **typed):
        at = self.data[self.list][number]
        query = {"at": at, "show": "parts", f"{at}-written": self.data[f"{at}-written"]}
        return self._take(fields(self.client.get(reverse("special-attack"), query)), typed, at)

    def _take(self, more, typed, at=None):
        at = at or more[self.list][0]
        listed = self.data.get(self.list, []) + more.get(self.list, [])
        self.data |= more | {f"{at}-{name}": value for name, value in typed.items()}
        self.data[self.list] = listed
        return at


@pytest.fixture
def asp(gm):
    return MonsterFactory(owner=gm.member.user, name="Asp", attacks="bite 1d4, tail 1d2")


def open_form(gm, monster):
    return OpenForm(gm, gm.client.get(reverse("edit-monster", args=[monster.pk])))


def save(gm, monster, form, status=302):
    response = gm.client.post(reverse("edit-monster", args=[monster.pk]), form.data)
    assert response.status_code == status, text(response)
    monster.refresh_from_db()
    return response


def change(monster, **figures):
    Monster.objects.filter(pk=monster.pk).update(**figures)


class TestTheBestiarysForm:
    @pytest.mark.parametrize("kind", USUAL_SPECIAL_ATTACKS)
    def test_f1_a_kind_needs_nothing_typed(self, gm, asp, kind):
        form = open_form(gm, asp)
        form.add(kind)
        save(gm, asp, form)
        assert asp.special_attacks == [USUAL_SPECIAL_ATTACKS[kind].written]

    def test_f1_a_poison_that_is_given_a_delay_kills_when_it_runs_out(self, gm, asp):
        form = open_form(gm, asp)
        form.add("Poison", lasts="1d4 turns", save_bonus="2", attacks="bite")
        save(gm, asp, form)
        slow = {"condition": "Poisoned", "lasts": "1d4 turns", "fatal": True, "save_bonus": 2}
        effects = slow | {"save": "death", "threat": "poison"}
        assert asp.special_attacks == [{"name": "Poison", "attacks": "bite", "effects": effects}]

    @pytest.mark.parametrize("name", ["Vampire", "Giant rat", "Red dragon", "Stirge", "Troll"])
    @pytest.mark.parametrize("unfolds", [False, True])
    def test_a_copy_keeps_everything(self, gm, name, unfolds):
        block = SHIPPED_BY_NAME[name]
        form = OpenForm(gm, gm.client.get(reverse("new-monster"), {"like": name}))
        for number in range(len(block.special_attacks) if unfolds else 0):
            form.unfold(number)
        gm.client.post(reverse("new-monster"), form.data)
        assert monster_rows.as_block(Monster.objects.get()) == block

    def test_a_part_that_has_no_field_outlasts_an_edit(self, gm, asp):
        rot = {"name": "Rot", "effects": {"amount": "1d4", "ends": "Blessed"}}
        change(asp, special_attacks=[rot, POISON])
        form = open_form(gm, asp)
        form.unfold(0, amount="2d4")
        form.data["power"].pop()
        save(gm, asp, form)
        assert asp.special_attacks == [rot | {"effects": {"amount": "2d4", "ends": "Blessed"}}]

    def test_f2_defences_and_what_modules_print_are_saved(self, gm, asp):
        form = open_form(gm, asp)
        form.data |= {"defences-immune_to": ["fire", "sleep"], "defences-half_from": "cold"}
        form.data |= {"defences-regenerates": "2", "xp": "1,250", "appearing": "2d4"}
        save(gm, asp, form)
        ticked = {"immune_to": ["fire", "sleep"], "half_from": ["cold"], "regenerates": 2}
        assert (asp.defences, asp.xp, asp.appearing) == (ticked, 1250, "2d4")

    @pytest.mark.parametrize(
        ("kind", "typed", "message"),
        [
            ("Other", {"name": "Wail"}, "Say what Wail does"),
            ("Paralysis", {"lasts": "a while"}, "isn't a length of time"),
            ("Paralysis", {"attacks": "bte"}, "It has no attack called “bte”."),
            ("Breath", {"amount": "3d6"}, "untick “Damage is its current HP”"),
            ("Level drain", {"name": "poison"}, "a name of its own"),
        ],
    )
    def test_a_mistake_is_named_and_nothing_typed_is_lost(self, gm, asp, kind, typed, message):
        change(asp, special_attacks=[POISON])
        form = open_form(gm, asp)
        at = form.add(kind, **typed)
        again = save(gm, asp, form, 422)
        assert message in text(again)
        assert fields(again)["power"] == form.data["power"]
        assert {name: fields(again)[f"{at}-{name}"][0] for name in typed} == typed
        assert asp.special_attacks == [POISON]

    @pytest.mark.parametrize(
        ("typed", "message"),
        [
            ({"defences-immune_to": "fire", "defences-half_from": "fire"}, "can't both be immune"),
            ({"defences-rises": "on"}, "Say how many HP it regenerates"),
            ({"power": "power-0", "power-0-written": "[1"}, "Correct what is marked here"),
            ({"power": "power-0", "power-0-written": "[1]"}, "Correct what is marked here"),
        ],
    )
    def test_what_makes_no_sense_is_refused(self, gm, asp, typed, message):
        form = open_form(gm, asp)
        form.data |= typed
        assert message in text(save(gm, asp, form, 422))

    def test_there_are_six_at_most(self, gm, asp):
        form = open_form(gm, asp)
        for number in range(7):
            form.add("Poison", name=f"Poison {number}")
        assert "6 special attacks at most" in text(save(gm, asp, form, 422))

    def test_the_lines_follow_what_is_typed(self, gm, asp):
        form = open_form(gm, asp)
        at = form.add("Level drain", drains="2")
        line = gm.client.get(reverse("special-attack"), form.data | {"at": at})
        assert text(line) == "Level drain on a hit: drains 2 levels"
        ticked = {"at": "defences", "defences-half_from": "acid"}
        assert text(gm.client.get(reverse("defences-in-words"), ticked)) == "half from acid"

    def test_a_monster_stored_earlier_can_have_them_suggested(self, gm, asp):
        change(asp, special="Its bite is poisonous.", source="Asp: AC 15 (s), HD 1")
        form = open_form(gm, asp)
        suggested = gm.client.post(reverse("suggest-abilities"), form.data)
        assert text(suggested).count("(a guess)") == 2
        form.data |= fields(suggested)
        again = gm.client.post(reverse("suggest-abilities"), form.data)
        assert text(again) == "Its text suggests nothing more."
        save(gm, asp, form)
        assert asp.special_attacks == [POISON | {"attacks": "bite"}]
        assert asp.defences == {"immune_to": ["plain weapons"]}


class TestTheShelf:
    def test_a_card_has_them_all(self, gm):
        shown = text(gm.client.get(reverse("bestiary"), {"q": "wight"}))
        assert "Level drain: on a hit: drains 1 level Defences: immune to plain weapons" in shown
        assert "XP 50 Appearing 1d6 (1d8) Treasure B" in shown

    @pytest.mark.parametrize(
        ("query", "found"),
        [("regenerates", "Thoul"), ("fire breath", "Chimera"), ("honey", "Killer bee")],
    )
    def test_the_search_finds_by_them(self, gm, query, found):
        shown = text(gm.client.get(reverse("bestiary"), {"q": query}))
        assert found in shown
        assert "Goblin" not in shown

    def test_the_search_finds_ones_own_by_them(self, gm, asp):
        change(asp, special_attacks=[POISON | {"name": "Spittle"}])
        assert "1 monster." in text(gm.client.get(reverse("bestiary"), {"q": "spittle"}))


@pytest.fixture
def guessing(monkeypatch):
    """Whatever is called Imp is read with a guess at its AC and its poison."""

    def guess(read):
        poison = (USUAL_SPECIAL_ATTACKS["Poison"],)
        unsure = frozenset({"ac", "special_attacks"})
        guessed = replace(read.block, special_attacks=poison, unsure=unsure)
        return replace(read, block=guessed) if read.block.name.startswith("Imp") else read

    def read_many(*args):
        return [guess(foes) for foes in read_many_foes(*args)]

    read_one = Excerpt.read
    monkeypatch.setattr(Excerpt, "read", lambda *args, **kw: guess(read_one(*args, **kw)))
    monkeypatch.setattr("encounters.forms.add_foes.read_many_foes", read_many)
    monkeypatch.setattr("encounters.views.add_foes.read_many_foes", read_many)


IMP = "Imp: AC 5, HD 2, D 1-4, ML 6"


@pytest.mark.usefixtures("guessing")
class TestGuesses:
    def bring(self, gm, pasted):
        return gm.client.post(reverse("bestiary"), {"text": pasted}, follow=True)

    def test_one_block_is_marked_until_it_is_saved(self, gm):
        page = self.bring(gm, IMP)
        assert "AC ?(a guess)" in text(page)
        assert text(page).count("(a guess)") == 2
        gm.client.post(reverse("new-monster"), fields(page))
        assert list(Monster.objects.values_list("special_attacks", "unsure")) == [([POISON], [])]

    def test_the_preview_counts_them_and_shows_them_alone(self, gm):
        apes = "".join(f"Ape #{n}: AC 6, HD 4\n" for n in range(60))
        imps = f"{IMP}\n{IMP.replace('Imp', 'Imp lord')}"
        assert "62 ready 2 with a guess" in text(self.bring(gm, apes + imps))
        url = f"{reverse('preview-monsters')}?guesses"
        shown = text(gm.client.get(url))
        assert "AC 5 [14] ?(a guess) HD 2" in shown
        assert "Ape" not in shown

        imp = Draft.objects.get(name="Imp")
        correct = f"{reverse('correct-draft', args=[imp.pk])}?guesses&page=1"
        back = gm.client.post(correct, fields(gm.client.get(correct)), follow=True)
        assert "Only the 1 with a guess" in text(back)
        gm.client.post(reverse("finish-import"))
        imps = Monster.objects.filter(name__startswith="Imp")
        assert [monster.unsure for monster in imps] == [[], ["ac", "special_attacks"]]
        assert text(gm.client.get(reverse("bestiary"), {"q": "imp"})).count("(a guess)") == 2

    def test_the_trackers_box_and_preview_name_them(self, gm):
        fight = Tracker(gm)
        typing = gm.read("suggest-foes", fight.pk, text=IMP)
        assert "Adds Imp (guessed: AC, special attacks)" in typing
        shown = gm.post("preview-foes", fight.pk, text=IMP)
        assert "Check its AC. Poison: on a hit: kills" in text(shown)
        form = OpenForm(gm, shown, "foe0-")
        form.unfold(0, save_bonus="-2")
        gm.tap("add-previewed", fight.pk, **form.data | {"foe0-xp": "40"})
        imp = fight.creature("Imp")
        assert (imp.special_attacks[0]["effects"]["save_bonus"], imp.xp, imp.unsure) == (-2, 40, [])

    def test_a_card_of_its_sheet_confirms_only_its_own_figures(self, gm):
        fight = Tracker(gm, IMP)
        imp = fight.creature("Imp")
        assert "Check its AC." in gm.read("sheet", imp)
        assert "Guessed: AC, special attacks." in gm.read("print-fight", fight.pk)
        gm.edit("edit-sheet", imp, "hit-points")
        assert fight.creature("Imp").unsure == ["special_attacks"]
        gm.edit("edit-sheet", imp, "special")
        assert fight.creature("Imp").unsure == []


class TestInAFight:
    def test_f1_an_edit_goes_to_the_group_in_secret_and_can_be_undone(self, gm, player):
        fight = Tracker(gm, "2 wolves, ogre")
        wolf = fight.creature("Wolf 1")
        form = OpenForm(gm, gm.get("edit-sheet", wolf, "special"))
        form.add("Poison")
        gm.tap("edit-sheet", wolf, "special", **form.data | {"xp": "30"})
        monsters = Creature.objects.filter(kind="monster").order_by("pk")
        figures = monsters.values_list("special_attacks", "xp")
        assert list(figures.all()) == [([POISON], 30), ([POISON], 30), ([], None)]
        assert (gm.said, player.said) == ("Wolf 1 is edited: XP, special attacks.", "")
        assert player.get("edit-sheet", wolf, "special").status_code in (403, 404)
        gm.undo()
        assert list(figures.all()) == [([], None)] * 3

    def test_an_edit_does_not_silently_overwrite_another(self, gm):
        fight = Tracker(gm, "ogre")
        ogre = fight.creature("Ogre")
        mine = OpenForm(gm, gm.get("edit-sheet", ogre, "special"))
        gm.edit("edit-sheet", ogre, "special", **{"defences-immune_to": "fire"})
        mine.add("Poison")
        gm.tap("edit-sheet", ogre, "special", **mine.data)
        assert fight.creature("Ogre").defences == {"immune_to": ["fire"]}

        mine.data["defences-immune_to"] = "cold"
        clash = gm.post("edit-sheet", ogre, "special", **mine.data)
        assert "Someone changed these" in text(clash)
        gm.tap("edit-sheet", ogre, "special", **fields(clash))
        assert fight.creature("Ogre").defences == {"immune_to": ["cold"]}

    def test_the_roster_prints_them(self, gm):
        paper = gm.read("print-fight", Tracker(gm, "2 ghouls").pk)
        assert "25 XP · appearing 1d6 (2d8) · treasure B Paralysis: on a hit: Paralysed" in paper
        assert "Defences: immune to poison" in paper


class TestTheAdmin:
    @pytest.fixture(params=["encounters_monster", "sheets_creature"])
    def row(self, request, gm):
        if request.param == "sheets_creature":
            row = Tracker(gm, "ghoul").creature("Ghoul")
        else:
            ghoul = monster_rows.as_row(SHIPPED_BY_NAME["Ghoul"])
            row = MonsterFactory(owner=gm.member.user, **ghoul)
        return row, reverse(f"admin:{request.param}_change", args=[row.pk])

    @pytest.fixture
    def submit(self, row, gm):
        user = gm.member.user
        user.is_staff = user.is_superuser = True
        user.save()
        return lambda **typed: gm.client.post(row[1], fields(gm.client.get(row[1])) | typed)

    @pytest.mark.parametrize("boxes", [("", "", ""), ("{}", "[]", "null")])
    def test_emptied_boxes_are_stored_as_none(self, row, submit, boxes):
        typed = dict(zip(("special_attacks", "defences", "unsure"), boxes, strict=True))
        assert submit(**typed).status_code == 302
        row[0].refresh_from_db()
        assert (row[0].special_attacks, row[0].defences, row[0].unsure) == ([], {}, [])

    def test_what_the_rules_cannot_read_is_refused(self, row, submit):
        shown = text(submit(special_attacks=json.dumps([{"name": "Wail"}]), defences='{"a": 1}'))
        assert "Say what Wail does" in shown
        assert "isn't one of the parts of a monster's defences" in shown
        row[0].refresh_from_db()
        ghouls = SHIPPED_BY_NAME["Ghoul"].special_attacks
        assert row[0].special_attacks == write_special_attacks(ghouls)
