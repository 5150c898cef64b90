"""One field's value, checked as its model says and with its ids translated."""

from functools import cache, lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.exports import shapes
from campaigns.exports.catalogue import Model, columns, label, options_of
from campaigns.exports.shapes import Ids, Misshapen, Shape


@cache
def shape_of(model: Model, name: str) -> Shape:
    field = columns(model)[name]
    shape = options_of(model).shapes.get(name) or by_type(field)
    return shapes.maybe(shape) if field.null else shape


def by_type(field: Any) -> Shape:
    if field.is_relation:
        return shapes.id_of(label(field.related_model))
    if isinstance(field, models.JSONField):
        return shapes.anything
    if isinstance(field, models.BooleanField):
        return shapes.flag
    if isinstance(field, models.IntegerField):
        return _validated(field, shapes.number)
    return _validated(field, shapes.text)


def _validated(field: Any, kind: Shape) -> Shape:
    choices = {key for key, _ in field.flatchoices}

    # Thirty goblins have the same attacks, which need only be parsed once.
    @lru_cache(maxsize=256)
    def check(value: Any) -> None:
        if choices and value not in choices and not (value == "" and field.blank):
            raise Misshapen(f"should be one of {', '.join(sorted(map(repr, choices)))}")
        try:
            field.run_validators(field.to_python(value))
        except ValidationError as error:
            raise Misshapen(f"isn't allowed ({error.messages[0].rstrip('.')})") from None

    def shape(value: Any, ids: Ids) -> Any:
        if ids.leaving:
            return value if isinstance(value, int | str) else str(value)
        check(kind(value, ids))
        return value

    return shape
