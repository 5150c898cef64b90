"""Pieces of a monster's open form: its special attacks and defences. These save nothing."""

from contextlib import suppress
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from encounters.bestiary.abilities import with_abilities
from encounters.bestiary.display import require_gm
from encounters.bestiary.statblocks.excerpts import MAX_ATTACKS, MAX_NOTES
from rules.monster_attacks import read_attacks
from rules.monsters import HitDice
from rules.refusal import Refusal
from rules.stat_block import StatBlock
from rules.usual_special_attacks import USUAL_SPECIAL_ATTACKS
from sheets.forms.defences import DefencesForm
from sheets.forms.special import SpecialForms
from sheets.forms.special_attacks import PREFIX, SpecialAttackForm, new_prefix

ATTACK = "sheets/special/attack.html"


def _checked(prefix: str) -> str:
    if not PREFIX.fullmatch(prefix):
        raise Http404("That isn't part of a monster's form.")
    return prefix


@require_safe
def new_special_attack(request: HttpRequest) -> HttpResponse:
    require_gm(request)
    usual = USUAL_SPECIAL_ATTACKS.get(request.GET.get("kind", ""))
    prefix = _checked(new_prefix(request.GET.get("list", "power")))
    form = SpecialAttackForm(usual.written if usual else {}, prefix)
    return render(request, ATTACK, {"attack": form, "is_new": True})


@require_safe
def special_attack(request: HttpRequest) -> HttpResponse:
    """Its fields, when it is unfolded, or its line, as they are typed in."""
    require_gm(request)
    form = SpecialAttackForm.sent(request.GET, _checked(request.GET.get("at", "power-0")))
    part = "parts" if request.GET.get("show") == "parts" else "line"
    return render(request, f"{ATTACK}#{part}", {"attack": form})


@require_safe
def defences_in_words(request: HttpRequest) -> HttpResponse:
    require_gm(request)
    form = DefencesForm(request.GET, {}, request.GET.get("at", ""))
    return render(request, "sheets/special/defences.html#line", {"defences": form})


@require_POST
def suggest_abilities(request: HttpRequest) -> HttpResponse:
    """What the form's text suggests, as it is now typed, and the form doesn't have yet."""
    require_gm(request)
    typed = SpecialForms(request.POST, {})
    named = {form.title.casefold() for form in typed.attacks}
    from_notes = with_abilities(_as_typed(request))
    # The original text is second best, as its stat line has figures of every kind.
    proposed = with_abilities(replace(from_notes, special=from_notes.source))
    attacks = [
        SpecialAttackForm(each.written, new_prefix(typed.list_name))
        for each in proposed.special_attacks
        if each.name.casefold() not in named
    ]
    defences = None
    if proposed.defences and typed.defences.is_valid() and not typed.defences.defences:
        defences = DefencesForm(None, proposed.defences.written, str(typed.defences.prefix))
    context = {"attacks": attacks, "defences": defences}
    return render(request, "encounters/bestiary/suggested.html", context)


def _as_typed(request: HttpRequest) -> StatBlock:
    """A figure that can't be read yet is left out. Saving will say what is wrong with it."""
    name, notes, source = (
        request.POST.get(n, "")[:MAX_NOTES] for n in ("name", "special", "source")
    )
    block = StatBlock(name, special=notes, source=source)
    with suppress(Refusal):
        block = replace(block, hit_dice=HitDice.parse(request.POST.get("hit_dice", "")))
    with suppress(Refusal):
        block = replace(block, attacks=read_attacks(request.POST.get("attacks", "")[:MAX_ATTACKS]))
    return block
