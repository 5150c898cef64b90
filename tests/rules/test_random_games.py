"""Random legal play through random books, some of them badly written."""

import json
import random

import pytest

from gamebooks.twine import read
from rules import barbarian, gamebook
from rules.barbarian import Danger, Gear, GearKind, PlayState, StepKind, Token, free_play
from rules.dice import RandomDice
from rules.refusal import Refusal

GEAR = ["weapon 4 Axe", "weapon 5 Club", "mount Ox", "armor", "shield", "artifact", "valuables"]
KEYS = ["weapon", "mount", "armor", "valuables", "Oath"]


def random_book(rng):
    def link():
        return f"[[P{rng.randrange(9)}]]"  # There is no P8.

    lines = []
    for number in range(8):
        lines.append(f":: P{number} [{rng.choice(['', 'once', 'victory'])}]")
        lines += [f"@find {gear}" for gear in rng.choices(GEAR, k=rng.randrange(4))]
        lines += rng.sample(["@wound 1", "@heal 2", "@luck 2", "@mark Oath"], 2)
        if rng.random() < 0.5:
            lines += [f"@{rng.choice(['combat', 'peril'])} {rng.randint(1, 2)} Ape"]
            lines += [f"@win {link()}", f"@lose {link()}"]
            lines += [f"@reward {gear}" for gear in rng.choices(GEAR, k=3)]
        else:
            lines += [
                f"@{gate} {rng.choice(KEYS)} {link()}" for gate in ("needs", "unless", "spend")
            ]
    return read("\n".join(lines)).book


def check_sheet(moment):
    sheet, asked = moment.barbarian, moment.pending and moment.pending.task
    assert 0 <= sheet.luck <= 3
    assert 0 <= sheet.might <= sheet.max_might == 2 + sheet.level
    # Both Rewards are picked before the discard, so the pack may be overfull between them.
    discard_to_come = asked in (StepKind.DISCARD, StepKind.BARGAIN)
    assert len(sheet.items) <= (5 if sheet.mount else 3) or discard_to_come
    if asked not in (None, StepKind.FACE) and not moment.can_name_loot:
        assert len(barbarian.choices(moment)) > 1
    assert bool(barbarian.question(moment)) == bool(asked)


def test_every_state_of_a_gamebook_is_legal_and_has_a_way_on():
    asked, endings = set(), set()
    for seed in range(150):
        rng, dice = random.Random(seed), RandomDice(f"dice {seed}")
        book = random_book(rng)
        game, _ = gamebook.begin(book, barbarian.Barbarian(experience=rng.choice([0, 10])))
        for _ in range(60):
            check_sheet(game.play_state)
            assert {gamebook.load(json.loads(json.dumps(gamebook.dump(game))))} == {game}
            choices, ending = gamebook.choices(book, game), gamebook.ending(book, game)
            assert bool(choices) == (ending is None)
            assert len({choice.id for choice in choices}) == len(choices)
            if ending:
                endings.add(ending)
                break
            asked.add(game.play_state.pending and game.play_state.pending.task.value)
            # Dropping gear at every turn would leave the pack forever empty.
            weights = [1 if choice.id.startswith("drop") else 10 for choice in choices]
            game, _ = gamebook.choose(book, game, rng.choices(choices, weights)[0].id, dice)
    assert asked == {None, "face", "reward", "bargain", "discard", "wound", "level_up", "find"}
    assert endings == set(gamebook.Ending)


@pytest.mark.parametrize("seed", range(10))
def test_free_play_keeps_the_sheet_legal_whatever_is_tried(seed):
    rng, dice, moment = random.Random(seed), RandomDice(f"dice {seed}"), PlayState()
    for _ in range(300):
        kind = rng.choice(list(GearKind))
        gear = Gear(kind, "Thing", 4 if kind is GearKind.WEAPON else 0)
        actions = [
            (free_play.face, Danger("Ape", rng.randint(1, 3), rng.random() < 0.5)),
            (free_play.correct, rng.choice(list(Token)), rng.randint(0, 4)),
            (rng.choice([free_play.wound, free_play.withdraw]),),
            *((act, gear) for act in (free_play.find, free_play.name_loot, free_play.spend)),
            *((barbarian.choose, choice.id, dice) for choice in barbarian.choices(moment)),
        ]
        action, *args = rng.choice(actions)
        try:
            moment, _ = action(moment, *args)
        except Refusal:
            assert action is not barbarian.choose
        check_sheet(moment)
