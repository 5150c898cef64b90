"""Who sits where in an imported campaign."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaigns.accounts import delete_user
from campaigns.exports import exporting, uploads
from campaigns.models import Campaign, Member, Reclaim, User
from campaigns.system import temporary
from gamebooks.actions import solo
from sheets.models import Barbarian
from tests.campaigns.exports.carrying import exported, imported, upload
from tests.factories import MemberFactory, UserFactory
from tests.seat import Seat, fields, text


@pytest.fixture
def ben(gm):
    ben = Seat(MemberFactory(campaign=gm.campaign, role="gm", name="Ben", user__runs_games=True))
    yield ben
    uploads.discard(ben.member.user)


def ask(seat):
    response = upload(seat.client, reverse("import-campaign"), exported(seat))
    return seat.client.get(response.url)


def answer(seat, question, choice):
    return seat.client.post(reverse("import-seat"), fields(question) | {"seat": choice})


def newest_seat(user):
    return Member.objects.filter(user=user).latest("campaign")


def test_the_importer_picks_a_seat_and_the_other_gm_asks_for_theirs(gm, ben):
    question = ask(ben)
    assert "Which GM are you?" in text(question)
    assert Campaign.objects.count() == 1
    assert "Pick a seat" in text(answer(ben, question, ""))
    assert answer(ben, question, 2).status_code == 302
    copy = Seat(newest_seat(ben.member.user))
    assert (copy.member.name, copy.member.role) == ("Ben", "gm")
    assert copy.campaign != gm.campaign
    assert not temporary.keys("upload/")

    phone, theirs = Client(), Member.objects.get(campaign=copy.campaign, name="GM")
    come_back = reverse("come-back", args=[copy.campaign.join_code, theirs.pk])
    assert come_back in phone.get(reverse("join", args=[copy.campaign.join_code])).text
    phone.post(come_back)
    assert "GM asks to come back as a GM" in copy.read("table")
    assert phone.get(copy.url("export-campaign")).status_code == 404
    copy.tap("answer-request", Reclaim.objects.get(), answer="yes")
    assert phone.get(copy.url("export-campaign")).status_code == 200
    # Now that someone sits in it, it isn't on offer.
    assert "can't be asked for" in text(Client().post(come_back))


def test_an_importer_who_was_neither_gm_gets_a_seat_of_their_own(gm, ben):
    answer(ben, ask(ben), 0)
    mine = newest_seat(ben.member.user)
    assert mine.is_gm
    assert Member.objects.filter(campaign=mine.campaign, role="gm").count() == 3


def test_an_answer_counts_only_for_its_own_upload(gm, ben):
    first = ask(ben)
    assert answer(gm, first, 2).url == reverse("import-campaign")
    ask(ben)
    again = answer(ben, first, 1)
    assert "another file since" in text(again)
    assert Campaign.objects.count() == 1
    assert answer(ben, again, 1).status_code == 302
    assert Campaign.objects.count() == 2


def test_an_upload_that_nobody_came_back_to_is_thrown_away(gm, ben, monkeypatch):
    monkeypatch.setattr(temporary, "DAY", -1)
    assert ask(ben).url == reverse("import-campaign")


def test_the_command_asks_which_seat(gm, ben, tmp_path, monkeypatch):
    (file := tmp_path / "two.json").write_bytes(exported(gm))
    people = User.objects.count()
    with pytest.raises(CommandError, match=r"--seat: GM \(number 1\), Ben \(number 2\), new"):
        call_command("import_campaign", file)
    with pytest.raises(CommandError, match="doesn't name one GM's seat"):
        call_command("import_campaign", file, seat="Bea")
    assert (Campaign.objects.count(), User.objects.count()) == (1, people)

    user = UserFactory(runs_games=True)
    for seat, name in [("ben", "Ben"), ("1", "GM"), ("new", str(user))]:
        call_command("import_campaign", file, "--gm", user.username, "--seat", seat)
        assert newest_seat(user).name == name

    typed = io.StringIO("Ben\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    call_command("import_campaign", file, "--gm", user.username)
    assert newest_seat(user).name == "Ben"


def test_the_commands_new_guest_is_named_after_the_seat(gm, ben, tmp_path, capsys):
    (file := tmp_path / "two.json").write_bytes(exported(gm))
    call_command("import_campaign", file, seat="ben")
    assert "run by Ben." in capsys.readouterr().out


def test_an_archived_campaign_whose_gm_was_deleted_imports(gm, hero):
    gm.post("archive-campaign")
    delete_user.delete_account(gm.member.user, "admin")
    heir = Seat(MemberFactory(role="gm", user__runs_games=True))
    copy = imported(heir, exporting.campaign_file(gm.campaign))
    assert copy.member.is_gm
    assert "Ysolde" in copy.read("table")


def test_a_solo_game_whose_player_was_deleted_imports_with_its_barbarian(player):
    user = UserFactory()
    kara = solo.start(user, "Kara", "", forgiving=True)
    delete_user.delete_account(user, "admin")
    copy = imported(player, exporting.campaign_file(kara.campaign))
    assert Barbarian.objects.get(campaign=copy.campaign).player == copy.member
    assert not copy.member.is_gm
