"""Declaring what some creatures of a fight will do."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.fields import Ids, Number, NumberChoice
from encounters.display import wording
from encounters.forms.targets import TargetsForm, gone_stale, ids_in
from encounters.state.roster import Roster
from rules import attacks
from rules.classes import ClassFeature
from rules.combat import aiming, attack_rolls, grappling, spells, tactics
from rules.combat.battle import Fighter
from rules.combat.declarations import DeclaredAction, Intent
from rules.combat.now_line import Stage
from rules.combat.special_attacks import uses_left
from rules.grappling import MANOEUVRES
from rules.special_attacks import SpecialAttack, describe_special_attack
from sheets.display import weapons
from sheets.forms.effects import hidden_by
from spellbooks.ways import can_counter, ways_of

# A blow's target is no guide to whom to turn, counter or bind up.
OWN_TARGETS = {DeclaredAction.TURN_UNDEAD, DeclaredAction.COUNTER, DeclaredAction.FIRST_AID}
# These are folded away, so that a phone has room for the targets.
RARE = {
    DeclaredAction.WITHDRAW,
    DeclaredAction.FLEE,
    DeclaredAction.GRAPPLE,
    DeclaredAction.CHOKE,
    DeclaredAction.MANOEUVRE,
    DeclaredAction.OTHER,
}


class DeclarationForm(TargetsForm):
    actors = Ids(error_messages={"required": "Pick who it is for first."})
    action = forms.ChoiceField(error_messages=gone_stale("They can't do that just now."))
    weapon = forms.ChoiceField(
        label="With", required=False, error_messages=gone_stale("They no longer have that.")
    )
    reach = Number(1, 999, label="How many can reach", required=False)
    moving = forms.BooleanField(label="Moving, or popping out of cover", required=False)
    range = forms.ChoiceField(
        choices=[(name, f"{name.title()} ({bonus:+})") for name, bonus in attacks.RANGES.items()],
        required=False,
    )
    cover = hidden_by("Cover")
    concealment = hidden_by("Concealment")
    behind = forms.BooleanField(label="From behind (+2)", required=False)
    modifier = Number(-20, 20, required=False)
    single = forms.BooleanField(label="One attack, even against weak foes", required=False)
    friend = NumberChoice(
        None, label="Friend in the way", error_messages=gone_stale("That friend has gone.")
    )
    harm = NumberChoice(100, label="Damage", choices=[(100, "Full"), (50, "Half"), (0, "None")])
    manoeuvre = forms.ChoiceField(choices=[(m, m.title()) for m in MANOEUVRES], required=False)
    special = forms.ChoiceField(label="Which", required=False)
    note = forms.CharField(label="In a few words", max_length=80, required=False)

    def __init__(
        self, data: Any, roster: Roster, actors: Sequence[int], was: Intent, *, is_gm: bool
    ) -> None:
        self.first = first = roster.battle.fighters[actors[0]]
        super().__init__(data, roster, first.side, is_gm=is_gm)
        self.known = {pk: fighter for pk, fighter in self.known.items() if pk not in actors}
        self.ids, self.options = list(actors), roster.sequence.options
        self.is_a_group = len(actors) > 1
        targets = [fighter.id for fighter in aiming.targets(roster.battle, was)]
        self.initial = asdict(was) | {
            "actors": self.ids,
            "targets": targets,
            "single": not was.many,
            "reach": None if aiming.is_a_crowd(was) else was.reach,
        }
        usual = DeclaredAction.SHOOT if first.weapons[0].missile else DeclaredAction.MELEE
        self.initial["action"] = DeclaredAction.WITHDRAW if was.withdraws else was.action or usual
        left_out = [DeclaredAction.NONE, *grappling.not_played(roster.battle)]
        if is_gm and was.action != DeclaredAction.FLEE:  # The GM has a button for a whole side.
            left_out.append(DeclaredAction.FLEE)
        if not can_counter(roster.caster(first.id)):
            left_out.append(DeclaredAction.COUNTER)
        if not roster.everyone[first.id].has(ClassFeature.TURNING):
            left_out.append(DeclaredAction.TURN_UNDEAD)
        if not first.special_attacks:
            left_out.append(DeclaredAction.SPECIAL)
        if roster.house.at_zero != "bleeds" and not self._is_anyone_bleeding():
            left_out.append(DeclaredAction.FIRST_AID)
        friends = [(f.id, f.name) for f in self.known.values() if f.side == first.side]
        labels = {each: each.label for each in DeclaredAction if each not in left_out}
        if len(first.special_attacks) == 1:
            labels[DeclaredAction.SPECIAL] = first.special_attacks[0].name
        self._offer("action", [(each.value, label) for each, label in labels.items()])
        self.usual_actions = [(a.value, name) for a, name in labels.items() if not self._is_rare(a)]
        self.rare_actions = [(a.value, name) for a, name in labels.items() if self._is_rare(a)]
        self._offer("special", [(each.name, each.name) for each in first.special_attacks])
        self._offer(
            "weapon", [(w.key, f"{w.name}: {weapons.weapon_line(w)}") for w in first.weapons]
        )
        self._offer("friend", [("", "Whoever is engaged"), (0, "Nobody"), *friends])
        self.hint(modifier="+0")
        self._match_weapon()

    def _is_rare(self, action: DeclaredAction) -> bool:
        if action == DeclaredAction.SHOOT:
            return not any(weapon.missile for weapon in self.first.weapons)
        if action == DeclaredAction.FIRST_AID:
            return not self._is_anyone_bleeding()
        return action in RARE

    def _is_anyone_bleeding(self) -> bool:
        return any(each.bleeding_since is not None for each in self.known.values())

    @property
    def has_a_rare_action(self) -> bool:
        return self["action"].value() in dict(self.rare_actions)

    def _offer(self, name: str, choices: Iterable[tuple[Any, str]]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def _match_weapon(self) -> None:
        """Choosing Shoot takes up a missile weapon, and Melee puts it down."""
        keys = [weapon.key for weapon in self.first.weapons]
        if self.initial["action"] == DeclaredAction.WITHDRAW and self.initial["weapon"] in keys:
            return
        shooting = self.initial["action"] == DeclaredAction.SHOOT
        suited = [w.key for w in self.first.weapons if w.missile == shooting]
        if suited and self.initial["weapon"] not in suited:
            self.initial["weapon"] = suited[0]

    def suggest(self, query: QueryDict) -> None:
        if "action" in query:  # The open form is asking for its chances again.
            self.initial |= {name: query.get(name, "") for name in self.fields}  # type: ignore[operator]
            self.initial.update(actors=self.ids, targets=ids_in(query, "targets"))
            if query["action"] != query.get("was"):
                self._match_weapon()
                if {query["action"], query.get("was")} & OWN_TARGETS:
                    self.initial["targets"] = []
            return
        if "special" in query:
            self.initial.update(action=DeclaredAction.SPECIAL, special=query["special"])
        if picked := [pk for pk in ids_in(query, "who") if pk in self.known]:
            self.initial["targets"] = picked

    def is_listed(self, fighter: Fighter) -> bool:
        return fighter.is_a_target if self.aims else not fighter.gone

    def clean_targets(self) -> list[int]:
        """The fight may have moved on since the form was drawn."""
        ticked = [pk for pk in self.cleaned_data["targets"] if pk not in self.ids]
        stale = [pk for pk in ticked if pk not in self.known or not self.is_listed(self.known[pk])]
        if stale and self.has_targets:
            whom = ", ".join(dict.fromkeys(map(self._name_of, stale)))
            raise forms.ValidationError(f"No longer a target: {whom}. Choose again.")
        return [pk for pk in ticked if pk not in stale]

    def _name_of(self, pk: int) -> str:
        """The hidden are as nameless as those who never were, so that guessing finds nothing."""
        removed = self.roster.removed.get(pk)
        who = removed.who if removed else self.roster.everyone.get(pk)
        is_known = who and (self.is_gm or not who.creature.secret)
        return str(who.creature) if who and is_known else "someone you ticked"

    def clean(self) -> None:
        data = self.cleaned_data
        if "targets" in self.errors:
            return
        action = DeclaredAction(data.get("action", ""))
        if action.uses_a_weapon and not data.get("targets"):
            data["targets"] = tactics.least_beset(self.roster.battle, self.ids)
        if action.needs_a_target and not data.get("targets"):
            raise forms.ValidationError("Pick a target.")

    @property
    def intent(self) -> Intent:
        """As the form now stands, whether or not it has been sent."""
        default = asdict(Intent())
        values = {name: self._value(name, default[name]) for name in default.keys() & self.fields}
        targets = self.cleaned_data["targets"] if self.is_bound and not self.errors else ()
        if not self.is_gm:
            values |= {"harm": default["harm"], "friend": None}
        values["action"] = DeclaredAction(values["action"])
        is_special = values["action"] == DeclaredAction.SPECIAL
        values["special"] = self.special_attack.name if is_special else ""
        many = not self._value("single", False)
        intent = replace(Intent(**values), targets=tuple(targets), many=many)
        if intent.action == DeclaredAction.WITHDRAW and (targets or not self.is_valid()):
            return aiming.while_withdrawing(self.first, intent)
        return aiming.as_its_weapon_is_used(self.first, intent)

    @property
    def special_attack(self) -> SpecialAttack:
        theirs, chosen = self.first.special_attacks, self._value("special", "")
        return next((each for each in theirs if each.name == chosen), theirs[0])

    @property
    def special_attack_note(self) -> str:
        special = self.special_attack
        said = f"{special.name}: {describe_special_attack(special)}"
        left = uses_left(self.first, special)
        if special.strikes_too:
            said += ". It also strikes at them"
        return f"{said}." if left is None else f"{said}, and {left} left."

    @property
    def casts(self) -> bool:
        return any(way.known for way in ways_of(self.roster.caster(self.first.id)))

    @property
    def aims(self) -> bool:
        aimed = [action for action in DeclaredAction if action.needs_a_target]
        return self["action"].value() in [*aimed, DeclaredAction.WITHDRAW]

    @property
    def has_targets(self) -> bool:
        return self.aims or self["action"].value() in OWN_TARGETS

    @property
    def reach_box(self) -> forms.BoundField:
        self.hint(reach=f"{aiming.CROWD} to a foe" if self.intent.action.closes else "all")
        return self["reach"]

    @property
    def distance(self) -> str:
        halved = self["action"].value() == DeclaredAction.WITHDRAW
        return wording.distance(self.roster, self.ids, halved=halved, for_players=not self.is_gm)

    @property
    def turning_phase(self) -> str:
        """The phase that turning undead waits for, if magic has one to itself."""
        phases = self.roster.sequence.phases
        return next((phase.name for phase in phases if phase.stages == (Stage.MAGIC,)), "")

    @property
    def loses_a_spell(self) -> bool:
        return bool(spells.lost_by_declaring(self.roster.battle, self.ids, self.intent))

    @property
    def has_circumstances(self) -> bool:
        intent = self.intent
        return bool(
            intent.cover
            or intent.concealment
            or intent.modifier
            or intent.behind
            or intent.harm < 100
        )

    def note_on(self, target: Fighter) -> str:
        intent, note = self._shown, super().note_on(target)
        if not intent.action.uses_a_weapon or not (self.is_gm or self.roster.odds_are_open):
            return note
        aimed = attack_rolls.aim(self.roster.battle, intent, [(self.first.id, target.id)])
        if not aimed:
            return note
        return f"{note} · hit {wording.percent(attacks.chance(aimed[0].bonus, aimed[0].ac))}"

    def sides(self) -> list[dict[str, Any]]:
        self._shown = self.intent
        return super().sides()
