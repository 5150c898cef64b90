"""Creating, describing and retiring a barbarian, and writing their notes."""

import secrets
from typing import Any

from campaigns.act import Act
from campaigns.models import Member
from sheets.actions.edits import NotesChanged
from sheets.models import Barbarian

NAMES = ("Kara", "Brak", "Ulfa", "Thorn", "Yrsa", "Dagmar", "Orrin", "Sabra", "Hrolf", "Zenka")
BYNAMES = ("the Red", "Ironjaw", "the Unwashed", "Wolfsbane", "of the Fens", "Half-Ear", "the Loud")


def suggest_name() -> str:
    return f"{secrets.choice(NAMES)} {secrets.choice(BYNAMES)}"


def create(act: Act, name: str, player: Member | None, **about: str) -> Barbarian:
    barbarian = act.add(Barbarian, name=name, player=player, **about)
    act.say(barbarian.named, " sets out, with a spear and nothing to lose.")
    return barbarian


def describe(act: Act, barbarian: Barbarian, edits: dict[str, Any]) -> None:
    was = barbarian.name
    if not act.change(barbarian, **edits):
        return
    if barbarian.name != was:
        act.say(f"{was} is now known as ", barbarian.named, ".")
    else:
        act.quiet = True
        act.say(barbarian.named, f" is edited: {', '.join(edits)}.")


def write_notes(act: Act, barbarian: Barbarian, text: str, seen: str) -> None:
    if barbarian.notes not in (seen, text):
        raise NotesChanged(barbarian.notes)
    if act.change(barbarian, notes=text):
        act.quiet = True
        act.say("Notes on ", barbarian.named, " change.")


def retire(act: Act, barbarian: Barbarian) -> None:
    act.remove(barbarian)
    act.say(barbarian.named, " walks out of the story.")
