from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.models import User


def is_signed_in(seat):
    return seat.client.get(seat.url("table")).status_code == 200


def test_a_session_ends_when_it_expires(gm):
    assert is_signed_in(gm)
    Session.objects.update(expire_date=timezone.now())
    assert not is_signed_in(gm)


def test_a_session_ends_when_its_user_is_turned_off(gm):
    assert is_signed_in(gm)
    User.objects.update(is_active=False)
    assert not is_signed_in(gm)
