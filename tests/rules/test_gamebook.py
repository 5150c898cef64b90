import pytest

from gamebooks.twine import read
from rules import gamebook
from rules.barbarian import Barbarian, Gear, GearKind, StepKind, Token
from rules.dice import ScriptedDice
from rules.gamebook import Ended, Ending
from rules.refusal import Refusal

ENDINGS = "\n:: Won [victory]\nSun.\n:: Lost\nRain.\n"
WIN, TRIUMPH, LOSE = (6, 1, 1), (6, 6, 6), (1, 1, 1)


class Reader:
    """Someone playing a book, who picks choices by the words on their buttons."""

    def __init__(self, twee, **sheet):
        self.book = read(twee + ENDINGS).book
        self.game, self.events = gamebook.begin(self.book, Barbarian(**sheet))

    @property
    def buttons(self):
        return {gamebook.label(self.game, c): c.id for c in gamebook.choices(self.book, self.game)}

    @property
    def ways(self):
        return [gamebook.label(self.game, way) for way in gamebook.open_links(self.book, self.game)]

    @property
    def sheet(self):
        return self.game.play_state.barbarian

    @property
    def ending(self):
        return gamebook.ending(self.book, self.game)

    def send(self, choice_id, *faces):
        self.game, self.events = gamebook.choose(
            self.book, self.game, choice_id, ScriptedDice(*faces)
        )
        return self

    def taps(self, *labels):
        for label in labels:
            self.send(self.buttons[label])
        return self

    def rolls(self, faces):
        return self.send("roll", *faces)


def test_a_passage_with_no_way_on_is_an_ending():
    story = ":: Start\n[[Won]] [[Lost]]"
    assert Reader(story).ending is None
    assert Reader(story).taps("Won").events[-1] == Ended("Won", Ending.VICTORY)
    assert Reader(story).taps("Lost").ending is Ending.SURVIVED
    with pytest.raises(Refusal, match="over"):
        Reader(story).taps("Won").send("drop:weapon5:Spear")


def test_a_second_tap_does_not_follow_the_next_passages_link():
    reader = Reader(":: Start\n[[Hall]]\n:: Hall\n[[Lost]]")
    tapped = reader.buttons["Hall"]
    with pytest.raises(Refusal, match="isn't open"):
        reader.send(tapped).send(tapped)


def test_a_danger_turns_the_story_once_it_is_settled():
    story = ":: Start\n@combat 1 Troll\n@win [[Won]]\n@lose [[Lost]]"
    assert Reader(story).rolls(WIN).ending is Ending.VICTORY
    beaten = Reader(story).rolls(LOSE)
    assert beaten.game.passage == "Start"
    assert beaten.taps("Spend 1 Luck").game.passage == "Lost"


def test_an_artifact_wins_the_passage():
    story = ":: Start\n@find explosive Keg\n@combat 9 God\n@win [[Won]]\n@lose [[Lost]]"
    assert Reader(story).taps("Burn Keg for a Triumph").ending is Ending.VICTORY


def test_death_ends_the_game_even_in_a_victory():
    reader = Reader(":: Start [victory]\n@wound 1\n@heal 3", might=1, luck=0, weapon=None)
    assert reader.events[-1] == Ended("Start", Ending.DEATH)


def test_dying_of_a_bought_reward_is_no_victory():
    story = ":: Start\n@combat 1 Troll\n@reward mount Ox\n@win [[Won]]\n@lose [[Lost]]"
    reader = Reader(story, might=1, luck=0, weapon=None).rolls([6]).taps("Take Ox (Mount)")
    assert (reader.game.passage, reader.ending) == ("Start", Ending.DEATH)


ARENA = """:: Start
[[Pit]]
:: Pit {tags}
@combat 1 Ape
@reward item Tooth
@reward item Tooth
@win [[Climb out->Start]]
@lose [[Start]]"""


def test_a_danger_is_faced_on_every_visit_but_each_reward_is_taken_once():
    reader = Reader(ARENA.format(tags=""))
    reader.taps("Pit").rolls(TRIUMPH).taps("Take Tooth (Item)", "No, go on")
    reader.taps("Pit").rolls(TRIUMPH).taps("Take Tooth (Item)")
    reader.taps("Pit").rolls(TRIUMPH)
    assert (reader.game.passage, len(reader.sheet.items), reader.sheet.experience) == (
        "Start",
        2,
        3,
    )


def test_a_once_danger_is_faced_only_until_it_is_won():
    reader = Reader(ARENA.format(tags="[once]"))
    reader.taps("Pit").rolls(LOSE).taps("Spend 1 Luck", "Pit").rolls(WIN).taps("No, go on", "Pit")
    assert reader.ways == ["Climb out"]
    assert reader.taps("Drop Spear").game.passage == "Pit"


def test_first_visit_lines_act_once_in_the_order_written_and_before_the_danger():
    story = """:: Start
@combat 1 Ape
@heal 1
@wound 1
@find item Rope
@luck 1
@win [[Start]]
@lose [[Lost]]"""
    reader = Reader(story, luck=1)
    assert "Lose Rope" not in reader.buttons
    reader.taps("Take it: lose 1 Might").rolls([6, 1]).taps("No, go on")
    assert reader.game.play_state.pending.task is StepKind.FACE
    assert (reader.sheet.might, reader.sheet.luck, len(reader.sheet.items)) == (2, 2, 1)


def test_a_found_weapon_can_be_left():
    story = ":: Start\n@find weapon 4 Axe\n[[Won]]"
    assert Reader(story).taps("Keep Spear (hits on 5+)").sheet.weapon_rating == 5
    assert Reader(story).taps("Take Axe (hits on 4+) in place of Spear").sheet.weapon_rating == 4
    assert Reader(story, weapon=None).sheet.weapon_rating == 4


def test_gates_ask_about_marks_kinds_and_names_in_any_case():
    story = """:: Start
@mark Oath Sworn
@find armour Wolf Hide
@needs oath sworn [[mark->Won]]
@NEEDS Armour [[kind->Won]]
@needs WOLF HIDE [[name->Won]]
@needs mount [[shut->Won]]
@unless armor [[light->Won]]
@unless shield [[bare->Won]]"""
    assert Reader(story).ways == ["mark", "kind", "name", "bare"]
    assert Reader(story).taps("Drop Wolf Hide").ways == ["mark", "light", "bare"]


def test_b15_the_player_picks_which_valuables_to_spend():
    story = ":: Start\n@find valuables Idol\n@find valuables Ring\n@spend valuables [[Pay->Won]]"
    assert Reader(story).ways == ["Pay (give up Idol)", "Pay (give up Ring)"]
    assert Reader(story).taps("Pay (give up Idol)").sheet.items == (
        Gear(GearKind.VALUABLES, "Ring"),
    )


def test_b2_spending_a_mount_means_discarding_before_the_next_passage_acts():
    pack = tuple(Gear(GearKind.ITEM, name) for name in "ABCD")
    reader = Reader(":: Start\n@spend mount [[Won]]", mount=Gear(GearKind.MOUNT, "Ox"), items=pack)
    assert reader.taps("Won (give up Ox)").ending is None
    assert reader.taps("Drop B").ending is Ending.VICTORY


def test_the_key_to_the_only_way_on_cannot_be_dropped():
    reader = Reader(":: Start\n@find item Key\n@needs Key [[Won]]")
    assert list(reader.buttons) == ["Won", "Drop Spear"]


def test_a_danger_missing_its_outcome_ends_the_story():
    reader = Reader(":: Start [once]\n@combat 1 Ape\n@win [[Won]]").rolls(LOSE)
    assert reader.taps("Spend 1 Luck").ending is Ending.SURVIVED


def test_a_survivor_keeps_the_sheet_but_not_the_marks():
    reader = Reader(":: Start\n@mark Oath\n@find shield\n[[Won]]", might=2)
    with pytest.raises(Refusal, match="Finish"):
        gamebook.survivor(reader.book, reader.game)
    hero = gamebook.survivor(reader.book, reader.taps("Won").game)
    sequel, _ = gamebook.begin(read(":: Start\nDawn.").book, hero)
    assert sequel.play_state.barbarian == Barbarian(
        might=2, items=(Gear(GearKind.SHIELD, "Shield"),)
    )
    assert not sequel.marks


def test_the_dead_are_carried_nowhere():
    book = Reader(":: Start\n[[Won]]").book
    game, happened = gamebook.correct(book, gamebook.begin(book)[0], Token.MIGHT, 0)
    assert happened[-1] == Ended("Start", Ending.DEATH)
    with pytest.raises(Refusal, match="Nobody survived"):
        gamebook.survivor(book, game)
    with pytest.raises(Refusal, match="The dead"):
        gamebook.begin(book, game.play_state.barbarian)
