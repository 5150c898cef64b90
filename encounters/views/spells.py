"""Spells, counters and duels in a fight."""

from django.http import Http404, QueryDict

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, tap
from encounters.actions import duels, spells
from encounters.display import wording
from encounters.forms.targets import TargetsForm
from encounters.forms.tracker import DuellistForm
from encounters.now_list import listing, perform
from encounters.state.battle import as_spell
from encounters.state.roster import Roster
from encounters.views.access import fight_to_act_in, run_by_me
from rules.combat.duels import Blast
from rules.combat.spells import ReleaseSpell, targets_left
from rules.refusal import Refusal
from sheets.actions import conditions
from spellbooks.forms.landing import LandingForm
from spellbooks.models import Casting
from spellbooks.ways import can_counter


def _casting(me: Member, roster: Roster, casting_id: int) -> Casting:
    casting = roster.castings.get(casting_id)
    seen = casting and casting.state == Casting.State.BEGUN and not casting.creature.secret
    if casting is None or casting.creature.away or not (me.is_gm or seen):
        raise Http404("That spell is no longer under way.")
    return casting


@editor(gm=True)
def release(me: Member, data: QueryDict | None, fight_id: int, casting_id: int) -> Editor:
    """What the spell does, to however many, in one action."""
    roster = fight_to_act_in(me, fight_id)
    casting = _casting(me, roster, casting_id)
    caster = roster.battle.fighters[casting.creature_id]
    spell = as_spell(casting, me.campaign)
    form = LandingForm(data, me, roster.caster(caster.id), casting)
    form.tick(targets_left(roster.battle, spell))

    def save(act: Act) -> None:
        for line in listing.pending(roster):
            if isinstance(line, ReleaseSpell) and line.spell.id == casting_id:
                perform.record(act, roster, line)
        if "lost" in form.data:
            spells.lose(act, roster, casting, "is stopped")
        else:
            spells.release(act, roster, casting, form.landing())

    may_be_countered = not (casting.steady or any(d.spell == spell.id for d in roster.battle.duels))
    rivals = [
        {"id": f.id, "name": f.name, "odds": wording.duel_odds(roster, caster.id, f.id)}
        for f in roster.battle.fighters.values()
        if f.side != caster.side and f.fighting and can_counter(roster.caster(f.id))
    ]
    return Editor(
        f"{caster.name}: {casting}",
        form,
        save,
        "It goes off",
        rolls=True,
        suggestions=conditions.COMMON,
        template="encounters/release_spell.html",
        context={
            "campaign_id": me.campaign_id,
            "fight_id": fight_id,
            "casting_id": casting_id,
            "rivals": rivals if may_be_countered else [],
        },
    )


@tap()
def counter(act: Act, data: QueryDict, fight_id: int, casting_id: int) -> None:
    roster = fight_to_act_in(act.me, fight_id)
    pk = clean(DuellistForm(data))["who"]
    run_by_me(act.me, roster, [pk])
    casting = _casting(act.me, roster, casting_id)

    def check() -> None:
        if reason := roster.why_not_counter(pk):
            raise Refusal(reason)

    ruling = gm_override.allow(act, check, anyway=data.get("answer") == gm_override.ANYWAY)
    duels.counter(act, roster, casting, pk, ruling)


@tap()
def back_out(act: Act, data: QueryDict, fight_id: int) -> None:
    """Of a locked duel, by choice or by a distraction."""
    roster = fight_to_act_in(act.me, fight_id)
    pk = clean(DuellistForm(data))["who"]
    run_by_me(act.me, roster, [pk])
    duels.break_locks(act, roster, {pk})
    if not act.lines:
        raise Stale("That duel is no longer locked.")


@editor(gm=True)
def blast(me: Member, data: QueryDict | None, fight_id: int, duel_id: int) -> Editor:
    roster = fight_to_act_in(me, fight_id)
    line = next((line for line in Blast.due(roster.battle) if line.duel == duel_id), None)
    if line is None:
        raise Http404("That blast has been dealt with.")
    form = TargetsForm(data, roster, own_side=0)
    return Editor(
        f"Who is within 20 ft of {wording.who(roster, line.who)}?",
        form,
        lambda act: duels.blast(act, roster, line, form.cleaned_data["targets"]),
        "Save against Breath",
        rolls=True,
        template="encounters/blast.html",
    )
