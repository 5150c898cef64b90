import pytest

from campaigns.models import Campaign
from rules import coins
from rules.time import DAY
from sheets.hirelings import payroll
from sheets.models import Creature, Employment, Item
from tests.campaigns.exports.carrying import exported, imported, upload
from tests.factories import MemberFactory, character
from tests.seat import Seat

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def wat(gm, hero, hire):
    gm.tap("gain", hero, things="10 gp")
    return hire(wage="1 gp")


def days_pass(gm, days):
    for _ in range(days):
        gm.tap("pass-time", unit="day")


def owed_to(hireling):
    """In copper."""
    return payroll.employee(hireling, Campaign.objects.get(pk=hireling.campaign_id)).owed


def purse_of(owner):
    heaps = Item.objects.filter(owner=owner, kind="coins")
    return sum(coins.worth({heap.name: heap.quantity}) for heap in heaps)


def test_k5_the_clock_adds_wages_up_and_one_tap_pays_them(gm, player, hero, wat):
    assert "No wages are owed" in player.refused("pay-hireling", wat, status=409)
    days_pass(gm, 3)
    assert owed_to(wat) == 300
    player.tap("pay-hireling", wat)
    assert player.said == "Ysolde pays Wat wages of 3 gp."
    assert (owed_to(wat), purse_of(hero)) == (0, 700)
    player.undo()
    assert (owed_to(wat), purse_of(hero)) == (300, 1000)


def test_k5_paying_loses_no_part_of_a_day(gm, player, wat):
    for _ in range(4):
        gm.tap("pass-time", unit="night")
    player.tap("pay-hireling", wat)
    for _ in range(2):
        gm.tap("pass-time", unit="night")
    assert owed_to(wat) == 100


def test_k5_a_new_wage_leaves_the_days_before_it_alone(gm, player, wat):
    days_pass(gm, 2)
    player.edit("edit-terms", wat, wage="5 sp a day")
    days_pass(gm, 1)
    assert owed_to(wat) == 250
    player.edit("edit-terms", wat, wage="")
    days_pass(gm, 2)
    player.edit("edit-terms", wat, wage="1 cp")
    days_pass(gm, 1)
    assert owed_to(wat) == 251


def test_k5_what_is_owed_can_be_typed_over(gm, wat):
    days_pass(gm, 2)
    gm.edit("edit-terms", wat, owed="30 gp", wage="2 gp")
    days_pass(gm, 1)
    assert owed_to(wat) == 3200


def test_k5_setting_the_date_adds_no_wages(gm, wat):
    days_pass(gm, 1)
    gm.edit("edit-calendar", day=200)
    assert owed_to(wat) == 100


def test_k5_undoing_a_day_takes_back_its_wage_unless_that_was_paid(gm, player, wat):
    days_pass(gm, 2)
    gm.undo()
    assert owed_to(wat) == 100
    days_pass(gm, 1)
    day = gm.last
    player.tap("pay-hireling", wat)
    assert "Ysolde pays Wat" in gm.refused("undo", day, status=409)


def test_k5_the_dead_earn_no_more_and_are_still_owed(gm, wat):
    days_pass(gm, 2)
    gm.tap("kill", who=wat.pk)
    days_pass(gm, 3)
    assert owed_to(wat) == 200
    gm.edit("edit-sheet", wat, "hit-points", dead="")
    assert owed_to(wat) == 200
    days_pass(gm, 1)
    assert owed_to(wat) == 300


def test_k5_one_who_is_dismissed_leaves_the_payroll(gm, player, wat):
    days_pass(gm, 2)
    player.tap("retire", wat)
    assert player.said.endswith("Wat was still owed 2 gp.")
    gm.refused("pay-everyone", status=409)
    player.undo()
    assert owed_to(wat) == 200


@pytest.mark.parametrize("dies", [True, False])
def test_k5_the_stash_pays_once_the_employer_is_gone(gm, hero, wat, dies):
    gm.tap("stash-gain", things="5 gp")
    days_pass(gm, 1)
    gm.tap("kill", who=hero.pk) if dies else gm.tap("retire", hero)
    days_pass(gm, 1)
    gm.tap("pay-hireling", wat)
    assert (purse_of(None), purse_of(hero)) == (300, 1000)


def test_k5_a_new_employer_takes_over_the_debt(gm, player, other_player, hero, wat):
    fenn = character(other_player.member, name="Fenn")
    gm.tap("gain", fenn, things="5 gp")
    days_pass(gm, 2)
    gm.edit("edit-terms", wat, employer=fenn.pk)
    player.refused("pay-hireling", wat, status=403)
    player.refused("pay-everyone", status=409)
    other_player.tap("pay-staff", fenn)
    assert (purse_of(fenn), purse_of(hero), owed_to(wat)) == (300, 1000, 0)


def test_k5_one_tap_pays_everyone_and_a_short_purse_holds_up_no_other(
    gm, other_player, hero, hire, wat
):
    fenn = character(other_player.member, name="Fenn")
    hire("Tom", wage="5 sp")
    col = hire("Col", by=other_player, employer=fenn.pk, wage="1 gp")
    days_pass(gm, 1)
    gm.tap("pay-everyone")
    assert gm.said.startswith("Ysolde pays Wat, Tom wages of 1 gp 5 sp")
    assert gm.said.endswith("Fenn has no coins, and can't pay 1 gp.")
    assert (purse_of(hero), owed_to(wat), owed_to(col)) == (850, 0, 100)
    assert "Fenn has no coins" in gm.refused("pay-everyone")


def test_k5_a_hireling_travels_with_their_wage_and_debt_but_no_employer(gm, player, hero, wat):
    days_pass(gm, 3)
    elsewhere = Seat(MemberFactory(user=player.member.user, role="gm"))
    for who in (hero, wat):
        file = player.get("export-character", "sheet", who).content
        assert upload(elsewhere.client, elsewhere.url("import-character"), file).status_code == 302
    terms = Employment.objects.get(campaign=elsewhere.campaign)
    assert (terms.creature.name, terms.employer) == ("Wat", None)
    assert terms.counted_from == elsewhere.campaign.clock - 3 * DAY
    days_pass(elsewhere, 1)
    assert owed_to(terms.creature) == 400


def test_k5_a_campaigns_export_keeps_the_payroll(gm, wat):
    days_pass(gm, 2)
    copy = imported(gm, exported(gm))
    copy.tap("pay-everyone")
    assert purse_of(Creature.objects.get(campaign=copy.campaign, name="Ysolde")) == 800


def test_k5_pages_offer_to_pay_only_while_something_is_owed(gm, player, other_player, hero, wat):
    assert "Pay" not in gm.read("table") + player.read("sheet", hero) + player.read("sheet", wat)
    days_pass(gm, 2)
    assert "2 gp is owed to Wat. Pay wages" in player.read("table")
    assert "Pay wages" not in other_player.read("table")
    assert "1 of 4 Pay 2 gp Wat · 1 gp a day owed 2 gp" in player.read("sheet", hero)
    assert "Loyalty 7 · 1 gp a day Takes no share of coin Pay 2 gp" in player.read("sheet", wat)
