"""The play that makes a release's files keeps up with the models."""

import pytest

from tests.releases.everything import play
from tests.releases.gaps import gaps

pytestmark = pytest.mark.same_on_any_database


def test_it_stores_a_row_of_every_model_and_fills_every_json_field(db):
    play()
    assert gaps() == [], "Play each in tests/releases/everything.py."


def test_a_model_with_no_row_and_a_field_left_empty_are_gaps(hero):
    assert {"sheets.Item", "sheets.Creature.defences"} <= set(gaps())
    assert "sheets.Creature" not in gaps()
