import pytest
from django.http import HttpResponse

from config.hosts import check_host

ANSWERED = ["[::1]:8000", "127.0.0.1:80", "Table.Local.", "club.example", "a.club.example:8000"]
REFUSED = ["notlocal", "local.example", "myclub.example", "club.example.org", "a.only.example"]


@pytest.mark.parametrize("host", ANSWERED + REFUSED)
def test_which_host_names_are_answered(host, rf, settings):
    settings.EXTRA_HOSTS = [".Club.example", "only.example"]
    response = check_host(lambda request: HttpResponse())(rf.get("/", headers={"Host": host}))
    assert response.status_code == (200 if host in ANSWERED else 400)
