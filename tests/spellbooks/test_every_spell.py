"""Each use of each shipped spell is cast, does what the list says, and is undone in one step."""

import pytest
from django.http import QueryDict

from campaigns import runner
from campaigns.undo.actions import undo
from rules.dice import Dice, TableDice
from rules.effects import Aim, Does, Power
from rules.effects.durations import read_duration
from rules.effects.formulas import work_out
from rules.effects.vocabulary import CHANGES
from rules.spells import CLASSIC, SPELLS
from sheets import stats
from sheets.actions import effects
from sheets.models import Creature, Effect
from spellbooks.actions.spellcasting import Landing, cast_now
from spellbooks.casters import Caster
from spellbooks.models import Casting, Spell, Spellbook
from spellbooks.ways import way_of
from tests.factories import CreatureFactory, EffectFactory, PlayStateFactory, character, fresh, put
from tests.whole_games.invariants import play_state

pytestmark = pytest.mark.same_on_any_database

LEVEL, HP = 12, 100
# Every die shows this, which fails every save.
FACE = 2
AILMENTS = ("Paralysed", "Frightened", "Diseased", "Cursed", "Poisoned", "Petrified", "Asleep")


class SpellFactory(PlayStateFactory):
    class Meta:
        model = Spell


class SpellbookFactory(PlayStateFactory):
    class Meta:
        model = Spellbook


class Twos(Dice):
    def roll_all(self, asks):
        return [(FACE,) * ask.count for ask in asks]


@pytest.fixture(autouse=True)
def _every_die_shows_two(monkeypatch):
    monkeypatch.setattr(TableDice, "roll_all", Twos.roll_all)
    monkeypatch.setattr(TableDice, "roll_or_state", Twos.roll_all)


@pytest.fixture
def targets(gm):
    def make(name, **fields):
        fields = {"kind": "monster", "hit_dice": "1", "hp": HP, "max_hp": 2 * HP} | fields
        return CreatureFactory(campaign=gm.campaign, name=name, **fields)

    made = {
        "living": make("Bandit"),
        "undead": make("Skeleton"),
        "ailing": make("Peasant"),
        "dead": make("Guard", hp=0, dead=True),
    }
    for name in (*AILMENTS, "Quest", "Geas"):
        EffectFactory(creature=made["ailing"], name=name, caster_level=1)
    return made


def suitable(does, targets):
    if does.does == Does.REVIVES:
        return targets["dead"]
    if does.ends or does.dispels:
        return targets["ailing"]
    return targets["undead" if does.only == "undead" else "living"]


def conditions_of(rows, creature):
    return {
        row["name"]: row
        for (model, _), row in rows.items()
        if model == "sheets.effect" and row["creature_id"] == creature.pk
    }


def check(does, power, creature, before):
    def rolled(formula):
        return work_out(formula, power).roll(Twos(), "").total

    was, now = before["sheets.creature", creature.pk], Creature.objects.get(pk=creature.pk)
    had = conditions_of(before, creature)
    has = {effect.name: effect for effect in Effect.objects.filter(creature=creature)}

    assert now.dead == (does.does == Does.KILLS)
    if does.does in (Does.HURTS, Does.HEALS):
        amount = rolled(does.amount or "0") * rolled(does.hits or "1")
        assert now.hp - was["hp"] == (amount if does.does == Does.HEALS else -amount)
    ended = set(had) if does.dispels else set(had) & set(does.ended)
    assert ended or not (does.ends or does.dispels) or was["dead"]
    assert set(has) == set(had) - ended | ({does.condition} - {""})
    if not does.condition:
        return
    condition, lasts = has[does.condition], read_duration(does.lasts)
    clock = creature.campaign.clock
    assert condition.ends_at == (lasts and clock + lasts.rounds(rolled(lasts.count)))
    for part in (*CHANGES, "extra_hp"):
        assert (getattr(condition, part) or 0) == rolled(getattr(does, part) or "0")
    assert (condition.light, condition.least_ac or 0) == (does.light, does.least_ac)
    assert bool(condition.extra_damage) == bool(does.extra_damage)


def undone(gm, entry):
    runner.run(gm.member, lambda act: undo(act, entry.pk))
    return play_state(gm.campaign)


@pytest.mark.parametrize("school", SPELLS.list_names)
def test_m3_every_shipped_spell_does_what_it_says_and_is_undone(gm, targets, subtests, school):
    way = "slots" if school in CLASSIC else "dice"
    put(gm.campaign, arcane_casting=way, slots_filled="cast")
    class_ = "cleric" if school == "cleric" else "magic-user"
    wizard = character(gm.member, character_class=class_, level=LEVEL, hp=HP, max_hp=HP)
    here = {"campaign": gm.campaign, "creature": wizard}
    if way == "dice":
        SpellbookFactory(school=school, **here)
    for spell in SPELLS.of(school):
        if spell.level and class_ != "cleric":
            SpellFactory(name=spell.name, key=spell.key, level=spell.level, way=way, **here)
    before = play_state(gm.campaign)

    def cast(spell, use, target):
        def action(act):
            caster = Caster.of(stats.load_one(fresh(wizard), act.campaign), act.campaign)
            theirs, asked = way_of(caster, way), QueryDict(mutable=True)
            known = next(each for each in theirs.castable if each.key == spell.key)
            asked.update({"spell": known.id, "use": use.name})
            plan = theirs.plan(asked)
            aimed_at = stats.load(Creature.objects.filter(pk=target.pk), act.campaign)
            cast_now(act, caster, plan, Landing(plan.effects, aimed_at))

        return runner.run(gm.member, action)

    power = Power(LEVEL, 1, FACE) if way == "dice" else Power(LEVEL)
    for spell in SPELLS.of(school):
        for use in spell.uses:
            with subtests.test(use.name):
                target = suitable(use.effects, targets)
                entry = cast(spell, use, target)
                try:
                    assert Casting.objects.get(state="cast").name == use.name
                    bearer = wizard if use.effects.aimed_at == Aim.CASTER else target
                    check(use.effects, power, bearer, before)
                finally:
                    after = undone(gm, entry)
                assert after == before


def test_m4_every_mishap_and_doom_does_what_it_says_and_is_undone(gm, subtests):
    wizard = character(gm.member, character_class="magic-user", hp=HP, max_hp=HP)
    before, source = play_state(gm.campaign), effects.Source(Power(4, 2, 6))

    def befall(does):
        def action(act):
            who = stats.load(Creature.objects.filter(pk=wizard.pk), act.campaign)
            effects.apply(act, does, who, source)

        return runner.run(gm.member, action)

    for school in SPELLS.schools.values():
        for each in (*school.mishaps, *school.dooms):
            with subtests.test(each.text):
                entry = befall(each.effects)
                check(each.effects, source.power, wizard, before)
                assert undone(gm, entry) == before
