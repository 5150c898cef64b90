"""Fights played at random under random switches, looking for what no scripted test thought of."""

import re
from contextlib import ExitStack

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from campaigns.models import Campaign, Entry
from campaigns.models.campaign import SWITCHES as SWITCH_NAMES
from encounters.display import gm_tracker
from encounters.state.roster import shared_roster
from rules.combat.declarations import DeclaredAction
from rules.spells import SPELLS
from spellbooks.models import Word
from tests.factories import MemberFactory, character, put
from tests.fights import Tracker
from tests.seat import Seat
from tests.snapshots import pages_see
from tests.spellbooks.casting import buttons, memorise
from tests.whole_games.invariants import play_state
from tests.word_spells import SLEEP, word

pytestmark = pytest.mark.same_on_any_database

SWITCHES = st.fixed_dictionaries(
    {
        name: st.sampled_from([value for value, _ in Campaign.field(name).flatchoices])
        for name in SWITCH_NAMES
    }
)
CASTERS = ("Ysolde", "Shaman", "Lurker")
PICK = st.integers(0, 99)
ACTIONS = st.sampled_from(
    ["melee"] * 3 + ["shoot"] * 2 + ["counter"] * 2 + [each.value for each in DeclaredAction]
)


class AnyFight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.to_roll_back = ExitStack()

    @initialize(switches=SWITCHES, seed=PICK, ways=st.permutations(["words", "slots", "dice"]))
    def gather(self, switches, seed, ways):
        self.to_roll_back.enter_context(transaction.atomic())
        self.to_roll_back.callback(transaction.set_rollback, True)
        self.taps = seed * 1000
        self.gm = gm = Seat(MemberFactory(role="gm"))
        self.player = Seat(MemberFactory(campaign=gm.campaign))
        put(gm.campaign, **switches)
        for name, class_ in (("Brannoc", "fighter"), ("Ysolde", "elf")):
            hero = character(self.player.member, name=name, character_class=class_, level=2)
            gm.tap("gain", hero, things="spear, crossbow, shield")
        self.fight = fight = Tracker(gm, "3 gob hp3", "shaman hd2 hp9", "hidden Lurker hd3 hp9")
        fight.add("ghoul, white dragon hp7")
        for name, way in zip(CASTERS, ways, strict=True):
            self.teach(fight.creature(name), way)
        gm.tap("start-fight", fight.pk, key=f"start-{seed}")
        gm.tap("charge", fight.pk)
        for name in CASTERS:
            self.cast(name, seed, seed)
        assert {casting.way for casting in fight.roster.castings.values()} == set(ways)

    def teach(self, caster, way):
        self.gm.edit("edit-book", caster, given="on", way=way, level=5)
        if way == "words":
            word(caster, "Ash", SLEEP)
            word(caster, "Bone", {"amount": "1d6", "save": "spells", "condition": "Stunned"})
            word(caster, "Cold")
        elif way == "slots":
            keys = ("sleep", "magic-missile", "web", "fire-ball")
            for key in keys:
                self.gm.tap("list-spells", caster, way=way, spell=key)
            if self.gm.campaign.slots_filled == "rest":
                memorise(self.gm, caster, *(SPELLS.by_key[key].name for key in keys))
        else:
            self.gm.tap("join-school", caster, school="candle")
            for spell in SPELLS.of("candle", 1)[:4]:
                self.gm.tap("list-spells", caster, way=way, spell=spell.key)

    def teardown(self):
        self.to_roll_back.close()

    def words(self, caster):
        return [word.pk for word in Word.objects.filter(creature=caster, crossed_off=False)]

    def someone(self, pick):
        everyone = list(self.fight.roster.everyone.values())
        return everyone[pick % len(everyone)].creature

    def tap(self, route, *args, **data):
        """Tap, send it again, then undo and redo it: only the tap itself may change anything."""
        self.taps += 1
        data["key"] = f"tap-{self.taps}"
        before, entries = play_state(self.gm.campaign), Entry.objects.count()
        status = self.gm.post(route, *args, **data).status_code
        assert status in (200, 404, 409, 422)
        after = play_state(self.gm.campaign)
        if Entry.objects.count() == entries:
            assert after == before
            return status
        self.gm.tap(route, *args, **data)
        assert Entry.objects.count() == entries + 1
        self.gm.undo()
        assert play_state(self.gm.campaign) == before
        self.gm.tap("redo", self.gm.last)
        assert play_state(self.gm.campaign) == after
        return status

    @rule()
    def resolve_and_go_on(self):
        self.tap("resolve", self.fight.pk, seen=self.fight.roster.token)
        self.go_on()

    @rule()
    def go_on(self):
        token = self.fight.roster.token
        assert self.tap("next", self.fight.pk, seen=token) == 200
        assert self.fight.roster.token != token, "The fight is stuck."

    @rule(pick=PICK, target_=PICK, action=ACTIONS, moving=st.booleans())
    def declare(self, pick, target_, action, moving):
        data = {"actors": self.someone(pick).pk, "targets": self.someone(target_).pk}
        assert self.gm.get("declare", self.fight.pk, who=data["actors"]).status_code == 200
        self.tap("declare", self.fight.pk, action=action, moving=moving, **data)

    @rule(name=st.sampled_from(["Ghoul", "White dragon"]), target_=PICK)
    def use_a_special_attack(self, name, target_):
        if name in self.fight.names:
            action = "melee" if name == "Ghoul" else "special"
            data = {"actors": self.fight.ids(name), "targets": self.someone(target_).pk}
            self.tap("declare", self.fight.pk, action=action, sure="yes", **data)

    @rule(name=st.sampled_from(CASTERS), pick=PICK, target_=PICK)
    def cast(self, name, pick, target_):
        if name not in self.fight.names:
            return
        caster = self.fight.creature(name)
        spells = [query for _, query in buttons(self.gm, caster)]
        spells += [{"word": pk} for pk in self.words(caster)]
        if spells:
            aimed = {"at": self.someone(target_).pk, "magic_dice": 1 + pick % 4}
            self.tap("cast", caster, **spells[pick % len(spells)], **aimed)

    @rule(pick=PICK, skip=st.booleans())
    def take_a_line(self, pick, skip):
        if not (lines := self.fight.lines):
            return
        line, victim = lines[pick % len(lines)], self.someone(pick).pk
        if line.kind in ("spell", "blast") and line.needs_a_decision and not skip:
            route = "release-spell" if line.kind == "spell" else "blast"
            about = line.id.casting or line.id.duel
            self.tap(route, self.fight.pk, about, targets=victim, amount="d6", save="spells")
        else:
            self.tap("skip" if skip else "do", self.fight.pk, line=line.key)

    @rule(pick=PICK, amount=st.sampled_from([1, 4, 20]), heal=st.booleans())
    def hurt(self, pick, amount, heal):
        self.tap("hit-points", who=self.someone(pick).pk, amount=amount, heal=heal)

    @rule(
        foes=st.sampled_from(["2 gob", "wolf", "troll", "stirge", "medusa", "wight"]),
        side=st.sampled_from(["", "new"]),
    )
    def join(self, foes, side):
        self.tap("add-foes", self.fight.pk, text=foes, side=side)

    @rule(pick=PICK, route=st.sampled_from(["remove-picked", "regroup"]))
    def leave(self, pick, route):
        if len(self.fight.names) > 2:
            self.tap(route, self.fight.pk, who=self.someone(pick).pk, side="new")

    @invariant()
    def nothing_hidden_reaches_a_player(self):
        for page in ("fight", "log"):
            response = self.player.get(page)
            assert response.status_code == 200
            assert not re.search("Lurker", response.text)

    @invariant()
    def what_pages_keep_between_taps_is_what_a_fresh_look_gives(self):
        fresh = self.fight.roster
        if kept := shared_roster(pages_see(fresh.campaign)):
            assert kept.battle == fresh.battle
            assert gm_tracker.sides(kept) == gm_tracker.sides(fresh)


@pytest.mark.django_db
def test_no_crash_no_stuck_fight_no_bad_undo_and_no_leak():
    quick = settings(
        max_examples=5,
        phases=[Phase.generate],
        stateful_step_count=20,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(AnyFight, settings=quick)
