"""Adding foes from the tracker's box: at once, or by way of a preview."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, Page, clean, editor, fetch, real_dice, seat, tap
from campaigns.web.editors import show
from campaigns.web.fragments import fragment
from campaigns.web.taps import refuse
from encounters.actions import combatants, reordering
from encounters.bestiary import monster_rows
from encounters.bestiary.statblocks import Foes, read_many_foes
from encounters.bestiary.statblocks.suggestions import suggest
from encounters.forms.add_foes import FoesForm, PreviewForm
from encounters.models import Fight
from encounters.state.roster import Roster
from encounters.views.access import open_fight, side_in
from rules.refusal import Refusal
from sheets.display.special import guesses

MADE_UP = "isn't in the bestiary, so its figures are made up."
LONGEST_SUGGESTED = 200


@tap(gm=True)
def add_foes(act: Act, data: QueryDict, fight_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    form = clean(FoesForm(data))
    kinds = read_many_foes(form["answer"] or form["text"], monster_rows.blocks(act.me.user_id))
    ask_for_hp = real_dice.asked_for(data)
    _arrive(act, roster, kinds, form["side"], hidden=form["hidden"], ask_for_hp=ask_for_hp)
    for foes in kinds:
        if foes.made_up:
            act.say(f"{foes.block.name} {MADE_UP}", secret=True)


@fragment(gm=True)
def suggest_foes(me: Member, query: QueryDict, fight_id: int) -> Page:
    """Names for what is being typed, and what adding it as it stands would bring."""
    fetch(me, Fight.objects.all(), fight_id)
    text, known = query.get("text", "")[:LONGEST_SUGGESTED], monster_rows.blocks(me.user_id)
    try:
        kinds = read_many_foes(text, known)
    except Refusal:  # It is only half typed.
        kinds = []
    adds = [_in_brief(foes) for foes in kinds]
    return Page("encounters/suggest_foes.html", {"adds": adds, "suggestions": suggest(text, known)})


def _in_brief(foes: Foes) -> str:
    if foes.made_up:
        return f"{foes.title} (made up)"
    guessed = ", ".join(guesses(foes.block.unsure))
    return f"{foes.title} (guessed: {guessed})" if guessed else foes.title


@require_POST
def preview_foes(request: HttpRequest, campaign_id: int, fight_id: int) -> HttpResponse:
    """Saves nothing. It is a POST because a paste can be too long for an address."""
    me = seat(request, campaign_id, gm=True)
    try:
        return show(request, _preview(me, request.POST, fight_id, corrected=False), 202)
    except Refusal as refusal:
        return refuse(request, refusal)


@editor(gm=True)
def add_previewed(me: Member, data: QueryDict | None, fight_id: int) -> Editor:
    return _preview(me, data or QueryDict(), fight_id, corrected=True)


def _preview(me: Member, sent: QueryDict, fight_id: int, *, corrected: bool) -> Editor:
    roster = open_fight(me, fight_id)
    form = PreviewForm(sent, monster_rows.blocks(me.user_id), roster.campaign, corrected=corrected)

    def save(act: Act) -> None:
        _arrive(act, roster, [kind.corrected() for kind in form.kinds], form.cleaned_data["side"])

    context = {"campaign_id": me.campaign_id, "fight_id": fight_id, "sides": roster.sides}
    return Editor(
        "What was read", form, save, template="encounters/preview_foes.html", context=context
    )


def _arrive(
    act: Act,
    roster: Roster,
    kinds: Iterable[Foes],
    chosen: str,
    *,
    hidden: bool = False,
    ask_for_hp: bool = False,
) -> None:
    enemies = [side for side in roster.sides if not side.is_party]
    with reordering.keeping_the_turn(act, roster):
        if chosen == "new" or not (chosen or enemies):
            side = combatants.new_side(act, roster.fight)
        else:
            side = side_in(roster, chosen) if chosen else enemies[0]
        for foes in kinds:
            combatants.add_foes(
                act, roster.again(), side, foes, hidden=hidden, ask_for_hp=ask_for_hp
            )
