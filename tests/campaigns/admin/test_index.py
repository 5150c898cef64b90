from django.urls import reverse

from tests.admin import an_admin


def test_the_index_leads_with_campaigns_and_no_two_entries_share_a_name(db):
    sections = an_admin().get(reverse("admin:index")).context["app_list"]
    names = [str(model["name"]) for section in sections for model in section["models"]]
    assert names[:3] == ["Campaigns", "Members", "Users"]
    assert [section["app_label"] for section in sections[-2:]] == ["auth", "axes"]
    assert len(set(names)) == len(names)
