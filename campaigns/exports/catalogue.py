"""What an export holds: every model of play state, and the options that its app declares.

An app says it in a module named `exports`, which is found at start-up as `admin` is.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.act import Act
from campaigns.exports.shapes import Ids, Shape, Tables, Values
from campaigns.models import Campaign, Entry, GameRow, Member, User

# A model class. The type checker can't see that one is hashable, which the caches need.
Model = Any
# A field with such a name, or a unique one, is a way in. The copy gets one of its own.
CREDENTIAL = re.compile(r"(^|_)(code|token|password|digest)$")


@dataclass(frozen=True)
class ExportOptions:
    # For each JSON field, and any other whose type doesn't say enough.
    shapes: Mapping[str, Shape] = field(default_factory=dict)
    private: tuple[str, ...] = ()
    left_behind: bool = False
    # The rest is for a character who travels alone. Fields named `gm_…` never go to a player.
    with_character: bool = True
    gm_only: bool = False
    stays_at_table: tuple[str, ...] = ()
    # Fields that count from the campaign's clock, and how to move each by so many rounds.
    on_the_clock: Mapping[str, Callable[[Any, int], Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class SharedModel:
    """Something that play state points at, and that belongs to no campaign."""

    write: Callable[[Any], Values]
    find_or_make: Callable[[Values, Ids], Any]


@dataclass(frozen=True)
class Character:
    """A model whose rows can travel alone. It has a `name`, a `player` and a page."""

    model: Model
    run_by: Callable[[Member], models.QuerySet[Any]]
    print_route: str
    only: models.Q = field(default_factory=models.Q)


@dataclass(frozen=True)
class CampaignContent:
    """A campaign's own rows, such as its classes, of which a character takes those they use."""

    models: tuple[Model, ...]
    used_by: Callable[[Any], Iterable[GameRow]]
    # On arrival: takes these models' tables out of the file's, and points the rest at rows here.
    settle: Callable[[Act, Tables], None]


declared: dict[Model, ExportOptions] = {}
shared_models: dict[Model, SharedModel] = {}
characters: dict[str, Character] = {}
# By the model of the characters that use it.
campaign_content: dict[Model, list[CampaignContent]] = defaultdict(list)
# Each lists, by name and address, what else a person can print.
printouts: list[Callable[[Member], list[tuple[str, str]]]] = []
# Each reads an imported campaign as its pages will, in a dry run. If one raises,
# the import is refused.
dry_run_checks: list[Callable[[Campaign], object]] = []
# By the version of the file that they lead to: each changes an older file's rows in place.
upgrades: dict[int, list[Callable[[Tables], None]]] = defaultdict(list)


def declare(model: Model, **how: Any) -> None:
    declared[model] = ExportOptions(**how)


def options_of(model: Model) -> ExportOptions:
    return declared.get(model, ExportOptions())


def label(model: Model) -> str:
    return str(model._meta.label_lower)


@cache
def exported_models() -> dict[str, Model]:
    """By label, each after those that it can't exist without."""
    found: dict[str, Model] = {label(Campaign): Campaign}

    def add(model: Model) -> None:
        if issubclass(model, GameRow) and not options_of(model).left_behind:
            for each in model._meta.fields:
                if each.related_model and not each.null:
                    add(each.related_model)
            found.setdefault(label(model), model)

    for model in (Member, *apps.get_models()):
        add(model)
    return found | {label(Entry): Entry}


@cache
def columns(model: Model) -> dict[str, Any]:
    """The fields that go into a file, by column name."""
    return {
        each.attname: each
        for each in model._meta.fields
        if not (each.unique and not each.is_relation)
        and each.related_model not in (Campaign, User)
        and each.name not in options_of(model).private
        and not CREDENTIAL.search(each.name)
    }


@cache
def character_tables(root: Model) -> dict[str, dict[str, Any]]:
    """The tables of a character's file, the character's own first, and the columns of each."""
    party = [root]
    for model in exported_models().values():
        links = [each for each in columns(model).values() if each.is_relation]
        theirs = any(each.related_model in party for each in links)
        free = all(each.null or each.related_model in (*party, *shared_models) for each in links)
        if theirs and free and model is not root and options_of(model).with_character:
            party.append(model)
    return {
        label(model): {
            name: each
            for name, each in columns(model).items()
            if each.related_model in (None, *party, *shared_models)
            and name not in ("archived", *options_of(model).stays_at_table)
        }
        for model in party
    }


def content_tables(root: Model) -> dict[str, dict[str, Any]]:
    """The further tables of a character's file, which hold their campaign's own content."""
    return {
        label(model): {
            name: each
            for name, each in columns(model).items()
            if name not in ("archived", *options_of(model).stays_at_table)
        }
        for content in campaign_content[root]
        for model in content.models
    }
