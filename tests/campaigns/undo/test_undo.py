from campaigns import runner
from campaigns.log.recent import REACH
from sheets.models import Creature, Wound
from tests.factories import character, fresh, put
from tests.fights import Tracker


def hurt(seat, creature, amount):
    seat.tap("hit-points", who=creature.pk, amount=amount)
    return seat.last


def test_undoing_9_damage_to_3_hp_gives_3(gm, hero):
    put(hero, hp=3)
    hurt(gm, hero, 9)
    assert fresh(hero).dead
    gm.undo()
    assert (fresh(hero).hp, fresh(hero).dead) == (3, False)
    assert not Wound.objects.exists()
    assert gm.said.startswith("Undone: Ysolde takes 9 damage")


def test_undo_walks_back_and_redo_walks_forward(gm, hero):
    hurt(gm, hero, 1)
    hurt(gm, hero, 2)
    seen = []
    for step in ["undo", "undo", "redo", "redo", "undo"]:
        gm.tap(step, getattr(gm.get("table").context["viewer"], step).id)
        seen.append(fresh(hero).hp)
    assert seen == [7, 8, 7, 5, 7]


def test_a_new_action_ends_the_offer_to_redo(gm, hero):
    gm.undo(hurt(gm, hero, 1))
    hurt(gm, hero, 2)
    assert gm.get("table").context["viewer"].redo is None


def test_a_double_tap_on_undo_takes_back_one_action(gm, hero):
    hurt(gm, hero, 1)
    second = hurt(gm, hero, 2)
    gm.undo(second)
    assert "already been undone" in gm.refused("undo", second, status=409)
    assert fresh(hero).hp == 7


def test_the_gm_can_pick_an_older_entry_that_nothing_stands_on(gm, player, hero):
    other = character(player.member, name="Fenn")
    first = hurt(player, hero, 1)
    hurt(gm, other, 2)
    gm.undo(first)
    assert (fresh(hero).hp, fresh(other).hp) == (8, 6)


def test_a_later_change_to_the_same_field_is_in_the_way(gm, player, hero):
    first = hurt(gm, hero, 1)
    hurt(player, hero, 2)
    message = gm.refused("undo", first, status=409)
    assert "“Ysolde takes 2 damage (5 of 8)” came after it" in message
    assert "Undo back to it (2 actions)" in message
    gm.undo(first, and_later="yes")
    assert fresh(hero).hp == 8
    gm.tap("redo", gm.last)
    assert fresh(hero).hp == 5
    gm.refused("undo", first, status=409)


def test_a_later_action_that_was_undone_is_not_in_the_way(gm, player, hero):
    first = hurt(gm, hero, 1)
    player.undo(hurt(player, hero, 2))
    gm.undo(first)
    assert fresh(hero).hp == 8


def test_a_later_use_of_a_row_it_made_is_in_the_way(gm):
    gm.tap("hire", name="Dob", kind="hireling", hit_dice="1", hp=4)
    hired = gm.last
    gm.tap("save", who=Creature.objects.get().pk, against="death")
    assert "Dob against Death" in gm.refused("undo", hired, status=409)


def test_a_later_move_of_the_phase_is_in_the_way(gm, hero):
    fight = Tracker(gm, "orc").start()
    blow = hurt(gm, hero, 1)
    fight.next()
    assert "On to Declarations" in gm.refused("undo", blow, status=409)
    gm.undo(blow, and_later="yes")
    assert (fight.at, fresh(hero).hp, fresh(gm.campaign).phase) == ((1, "Morale"), 8, "Morale")


def test_redo_is_refused_when_someone_has_changed_the_field_since(gm, player, hero):
    gm.undo(hurt(gm, hero, 1))
    undo = gm.last
    hurt(player, hero, 2)
    assert "came after it" in gm.refused("redo", undo, status=409)


def test_redo_is_refused_when_what_it_needs_has_been_undone(gm):
    gm.tap("hire", name="Dob", kind="hireling", hit_dice="1", hp=4)
    hired = gm.last
    gm.tap("gain", Creature.objects.get(), things="spear")
    gm.undo()
    undo_of_spear = gm.last
    gm.undo(hired)
    assert "is gone" in gm.refused("redo", undo_of_spear, status=409)


def test_players_undo_only_their_own_actions_and_never_a_roll(gm, player, hero):
    player.refused("undo", hurt(gm, hero, 1), status=403)
    assert "Only the GM can undo a roll" in player.refused("undo", hurt(player, hero, "d2"))
    player.refused("undo", hurt(player, hero, 1), and_later="yes")


def test_a_player_is_not_told_what_secret_is_in_the_way(gm, player, hero):
    player.tap("hire", name="Dob", kind="hireling", hit_dice="1", hp=4)
    hired = player.last
    gm.tap("write-gm-notes", hired.added(Creature), text="A spy")
    assert "something the GM did" in player.refused("undo", hired, status=409)


def test_undo_has_a_reach(gm, hero):
    first = hurt(gm, hero, 1)
    for _ in range(REACH):
        runner.run(gm.member, lambda act: act.say("Time passes."))
    assert "reaches back" in gm.refused("undo", first)


def test_resetting_the_join_link_cannot_be_undone(gm):
    gm.tap("reset-join-link")
    assert "can't be undone" in gm.refused("undo", gm.last)


def test_the_log_pages_back_and_marks_what_was_undone(gm, hero, monkeypatch):
    monkeypatch.setattr("campaigns.log.full_log.PAGE", 1)
    gm.undo(hurt(gm, hero, 1))
    older = gm.get("log").context["page"].older
    [(_, [row])] = gm.get("log", before=older).context["page"].parts
    assert (row["undone"], row["may_undo"]) == (True, False)
