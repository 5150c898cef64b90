import pytest
from django.urls import Resolver404, resolve

from config.remembered_routes import LONGEST_PATH

pytestmark = pytest.mark.same_on_any_database


@pytest.mark.parametrize("code", ["short", "x" * LONGEST_PATH])
def test_a_path_leads_the_same_way_whatever_was_done_with_its_last_match(code):
    resolve(f"/join/{code}/").kwargs.clear()
    match = resolve(f"/join/{code}/")
    assert (match.view_name, match.kwargs) == ("join", {"code": code})
    with pytest.raises(Resolver404):
        resolve(f"/join/{code}/nowhere/")
