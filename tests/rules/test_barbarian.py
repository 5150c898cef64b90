from fractions import Fraction

import pytest

from rules import barbarian as rules
from rules.barbarian import (
    SPEAR,
    Barbarian,
    Danger,
    Gear,
    GearKind,
    PlayState,
    Step,
    StepKind,
    Token,
    events,
    free_play,
)
from rules.dice import DiceNeeded, ScriptedDice
from rules.refusal import Refusal

AXE = Gear(GearKind.WEAPON, "Axe", 4)
HORSE, CAMEL = Gear(GearKind.MOUNT, "Horse"), Gear(GearKind.MOUNT, "Camel")
MAIL, HELM = Gear(GearKind.ARMOR, "Mail"), Gear(GearKind.ARMOR, "Helm")
SHIELD = Gear(GearKind.SHIELD, "Buckler")
BOMB = Gear(GearKind.ARTIFACT, "Bomb")
IDOL = Gear(GearKind.VALUABLES, "Idol")
ROPE, LAMP, COMB = (Gear(GearKind.ITEM, name) for name in ("Rope", "Lamp", "Comb"))


class Table:
    """A barbarian in play, with everything that has happened so far."""

    def __init__(self, **sheet):
        self.play_state, self.events = PlayState(Barbarian(**sheet)), []

    def faces(self, rating, *offer, combat=True):
        step = Step(StepKind.FACE, danger=Danger("Troll", rating, combat))
        self.play_state = PlayState(self.sheet, (step,), offer)
        return self

    def do(self, action, *args):
        self.play_state, happened = action(self.play_state, *args)
        self.events += happened
        return self

    def picks(self, *choice_ids):
        for choice_id in choice_ids:
            self.do(rules.choose, choice_id, ScriptedDice())
        return self

    def rolls(self, *faces, luck=False):
        dice = ScriptedDice(*faces)
        self.do(rules.choose, "roll:luck" if luck else "roll", dice)
        assert not dice.left
        return self

    @property
    def sheet(self):
        return self.play_state.barbarian

    @property
    def asked(self):
        return self.play_state.pending and self.play_state.pending.task

    @property
    def offered(self):
        return [choice.id for choice in rules.choices(self.play_state)]


def test_b1_a_new_barbarian():
    new = Barbarian()
    assert (new.might, new.max_might, new.luck, new.experience, new.level) == (3, 3, 3, 0, 1)
    assert (new.weapon.name, new.weapon_rating, new.mount, new.items) == ("Spear", 5, None, ())


def test_b1_luck_and_might_stop_at_their_maximum():
    gifts = (Step(StepKind.HEAL, 5), Step(StepKind.LUCK, 5))
    moment, happened = rules.settle(PlayState(Barbarian(might=1, luck=2), gifts))
    assert moment == PlayState()
    assert [event.amount for event in happened] == [2, 1]


def test_b2_a_fourth_item_means_picking_one_to_go():
    table = Table(items=(ROPE, LAMP, COMB)).do(free_play.find, IDOL)
    assert table.offered == [f"discard:{gear.id}" for gear in (COMB, LAMP, ROPE, IDOL)]
    assert table.picks("discard:item:Lamp").sheet.items == (COMB, ROPE, IDOL)
    assert table.asked is None


def test_b2_a_mount_carries_two_more_until_it_is_lost():
    table = Table(mount=HORSE, items=(ROPE, LAMP, COMB, MAIL)).do(free_play.find, IDOL).faces(1)
    assert table.sheet.free_slots == 0
    assert table.picks("drop:mount:Horse", "discard:item:Rope").asked is StepKind.DISCARD
    assert table.picks("discard:item:Comb").asked is StepKind.FACE


def test_b2_a_new_weapon_or_mount_replaces_the_old():
    table = Table(mount=HORSE).do(free_play.find, AXE).do(free_play.find, CAMEL)
    assert table.sheet.gear == (AXE, CAMEL)
    assert [event.replacing for event in table.events] == [SPEAR, HORSE]


def test_b2_gear_can_be_dropped_up_to_the_roll_and_not_after():
    table = Table(items=(MAIL, ROPE)).faces(1, combat=False).picks("drop:armor:Mail").rolls(1, 1, 1)
    assert table.events[-1].target == 5
    with pytest.raises(Refusal, match="isn't open"):
        table.picks("drop:item:Rope")


def test_b2_weapons_are_rated_four_or_five():
    with pytest.raises(Refusal, match="rated 5"):
        Gear(GearKind.WEAPON, "Godsword", 3)


def test_b3_the_rating_comes_from_the_foe_or_the_group():
    threats = ("regular", "trained", "deadly", "small", "medium", "large")
    assert [rules.rate(threat) for threat in threats] == [1, 2, 3, 1, 2, 3]
    assert rules.rate("deadly", unusual_power=True) == 4


def test_b4_one_die_for_each_current_might():
    with pytest.raises(DiceNeeded) as needed:
        Table(might=2).faces(1).rolls()
    assert [(ask.label, ask.notation) for ask in needed.value.asks] == [("Troll", "2d6")]


def test_b4_one_luck_token_adds_one_die():
    assert Table().faces(1).rolls(1, 1, 1, 6, luck=True).sheet.luck == 2
    assert Table(luck=0, weapon=None).faces(1).offered == ["roll"]


@pytest.mark.parametrize(
    ("weapon", "combat", "hits"),
    [(None, True, 1), (SPEAR, True, 2), (AXE, True, 3), (AXE, False, 2), (None, False, 2)],
)
def test_b5_a_die_succeeds_by_the_weapon_in_combat_and_on_five_in_peril(weapon, combat, hits):
    rolled = Table(weapon=weapon).faces(1, combat=combat).rolls(6, 5, 4).events[0]
    assert rolled.dice == ((6, True), (5, hits > 1), (4, hits > 2))


def test_b6_a_triumph_pays_one_reward_and_a_wound_buys_a_second():
    table = Table().faces(1, AXE, IDOL).rolls(5, 6, 1)
    assert table.offered == ["reward:weapon4:Axe", "reward:valuables:Idol", "waive"]
    assert table.picks("reward:weapon4:Axe").offered == ["buy:valuables:Idol", "decline"]
    table.picks("buy:valuables:Idol", "pay:might")
    assert table.play_state == PlayState(
        Barbarian(might=2, experience=1, weapon=AXE, items=(IDOL,))
    )


def test_b7_a_hard_earned_victory_pays_only_for_a_wound():
    table = Table().faces(2, AXE, IDOL).rolls(5, 6, 1)
    assert table.offered == ["buy:weapon4:Axe", "buy:valuables:Idol", "decline"]
    assert table.picks("decline").play_state == PlayState(Barbarian(experience=2))


def test_b8_a_defeat_deals_as_many_wounds_as_the_danger():
    table = Table().faces(2, AXE).rolls(6, 1, 1).picks("pay:might", "pay:might")
    assert table.play_state == PlayState(Barbarian(might=1, experience=2))


def test_b9_the_same_reward_can_be_picked_twice_up_to_its_cap():
    assert Table(luck=1).faces(1).rolls(6, 6, 6).picks("reward:luck", "buy:luck").sheet.luck == 3
    assert Table(luck=2).faces(1).rolls(6, 6, 6).picks("reward:luck").asked is None


def test_b9_a_reward_can_be_might_or_be_waived():
    assert Table(might=2).faces(1).rolls(6, 6).picks("reward:might").sheet.might == 3
    assert Table(might=2).faces(1).rolls(6, 6).picks("waive", "decline").sheet.might == 2


def test_b9_with_nothing_to_gain_nothing_is_asked():
    assert Table().faces(1).rolls(6, 6, 6).play_state == PlayState(Barbarian(experience=1))


def test_b9_both_rewards_come_before_discarding_so_a_mount_makes_room():
    table = Table(items=(ROPE, LAMP, COMB)).faces(1, IDOL, HORSE).rolls(6, 6, 6)
    table.picks("reward:valuables:Idol", "buy:mount:Horse", "pay:luck")
    assert (table.asked, len(table.sheet.items)) == (None, 4)


def test_b9_the_order_after_a_roll():
    table = Table(experience=11, items=(ROPE, LAMP, COMB)).faces(1, MAIL).rolls(6, 1, 1)
    table.picks("buy:armor:Mail", "discard:item:Comb")
    order = ["DangerRolled", "Gained", "GearLost", "ArmorHeld", "Experienced", "LevelledUp"]
    assert [type(event).__name__ for event in table.events] == order


def test_b10_a_wound_is_paid_with_might_luck_the_weapon_or_an_item_but_not_a_mount():
    table = Table(mount=HORSE, items=(ROPE,)).faces(3).rolls(1, 1, 1)
    assert table.offered == ["pay:might", "pay:luck", "pay:weapon5:Spear", "pay:item:Rope"]
    table.picks("pay:luck", "pay:weapon5:Spear", "pay:item:Rope")
    assert table.sheet == Barbarian(luck=2, experience=3, weapon=None, mount=HORSE)


def test_b10_gear_just_replaced_or_discarded_cannot_pay():
    table = Table(luck=0, items=(ROPE, ROPE, ROPE)).faces(1, AXE, IDOL).rolls(6, 6, 6)
    table.picks("reward:weapon4:Axe", "buy:valuables:Idol", "discard:valuables:Idol")
    assert table.offered == ["pay:might", "pay:weapon4:Axe", "pay:item:Rope"]


def test_b10_with_only_fists_the_wounds_fall_unasked_and_the_dead_earn_nothing():
    table = Table(might=2, luck=0, weapon=None).faces(3).rolls(1, 1)
    assert (table.sheet.dead, table.sheet.experience, table.offered) == (True, 0, [])
    assert table.events[1:] == [
        events.Wounded(1),
        events.Wounded(0),
        events.Died(Danger("Troll", 3)),
    ]


@pytest.mark.parametrize(("needed", "level"), [(12, 2), (36, 3), (92, 4)])
def test_b11_a_level_raises_maximum_might_and_pays_a_reward(needed, level):
    table = Table(experience=needed - 2).faces(1).rolls(6, 1, 1)
    assert (table.sheet.level, table.sheet.next_level_at) == (level - 1, needed)
    table.faces(1).rolls(6, 1, 1)
    assert (table.sheet.level, table.sheet.might, table.sheet.max_might) == (level, 3, 4)
    assert table.picks("reward:might").sheet.might == 4


def test_b11_gear_left_on_offer_is_a_level_up_reward_only_after_a_win():
    won = Table(experience=11).faces(1, AXE).rolls(6, 1, 1).picks("decline")
    lost = Table(experience=11).faces(1, AXE).rolls(1, 1, 1).picks("pay:might")
    assert won.offered == ["reward:weapon4:Axe", "reward:might", "waive"]
    assert lost.offered == ["reward:might", "waive"]


def test_b11_a_level_up_reward_can_overfill_the_pack():
    table = Table(experience=11, items=(ROPE, LAMP, COMB)).faces(1, IDOL).rolls(6, 1, 1)
    assert table.picks("decline", "reward:valuables:Idol").asked is StepKind.DISCARD


def test_b12_armor_cancels_one_wound_however_much_is_worn_and_can_be_lost_for_another():
    table = Table(items=(MAIL, HELM)).faces(2).rolls(1, 1, 1)
    assert (table.play_state.pending.amount, len(table.sheet.items)) == (1, 2)
    assert table.picks("pay:armor:Helm").sheet == Barbarian(experience=2, items=(MAIL,))


def test_b12_in_a_peril_armor_needs_sixes_and_cancels_nothing():
    table = Table(items=(MAIL,)).faces(1, combat=False).rolls(5, 5, 5)
    assert table.asked is StepKind.WOUND


@pytest.mark.parametrize(
    ("combat", "words"), [(True, "Let Buckler shatter"), (False, "Lose Buckler")]
)
def test_b13_a_shield_is_given_up_to_cancel_one_wound(combat, words):
    table = Table(items=(SHIELD,)).faces(1, combat=combat).rolls(1, 1, 1)
    assert rules.label(table.play_state, rules.choices(table.play_state)[-1]) == words
    assert table.picks("pay:shield:Buckler").sheet == Barbarian(experience=1)


def test_b14_an_artifact_is_a_triumph_with_no_roll_but_only_in_combat():
    table = Table(items=(BOMB,)).faces(9, AXE).picks("burn:artifact:Bomb", "reward:weapon4:Axe")
    assert table.play_state == PlayState(Barbarian(experience=9, weapon=AXE))
    assert "burn:artifact:Bomb" not in Table(items=(BOMB,)).faces(1, combat=False).offered


def test_b14_an_artifact_is_used_up_as_the_story_allows():
    assert Table(items=(BOMB, ROPE)).do(free_play.use, BOMB).sheet.items == (ROPE,)
    with pytest.raises(Refusal, match="Only an explosive"):
        Table(items=(ROPE,)).do(free_play.use, ROPE)


def test_b15_valuables_are_spent_one_at_a_time():
    assert Table(items=(IDOL, IDOL)).do(free_play.spend, IDOL).sheet.items == (IDOL,)
    with pytest.raises(Refusal, match="aren't carrying"):
        Table().do(free_play.spend, IDOL)
    with pytest.raises(Refusal, match="Only Valuables"):
        Table(items=(ROPE,)).do(free_play.spend, ROPE)


def test_b16_the_chances_shown_are_those_of_the_roll():
    guards = Danger("Serpent guards", 2)
    assert 1 - rules.chances(Barbarian(), guards)["defeat"] == Fraction(7, 27)
    assert 1 - rules.chances(Barbarian(), guards, luck=True)["defeat"] == Fraction(11, 27)


def test_free_play_asks_for_loot_even_of_someone_who_lacks_nothing():
    table = Table().do(free_play.face, Danger("Ape", 1)).rolls(6, 6, 1)
    table.do(free_play.name_loot, AXE).do(free_play.name_loot, IDOL)
    assert (table.sheet.gear, table.asked) == ((AXE, IDOL), StepKind.WOUND)


def test_free_play_has_no_loot_after_a_defeat():
    table = Table(experience=11).do(free_play.face, Danger("Ape", 1)).rolls(1, 1, 1)
    assert table.picks("pay:luck").asked is StepKind.LEVEL_UP
    with pytest.raises(Refusal, match="No Reward of loot"):
        table.do(free_play.name_loot, AXE)


def test_a_danger_can_be_called_off_but_its_wounds_cannot():
    assert Table().faces(2).do(free_play.withdraw).play_state == PlayState()
    table = Table().faces(2).rolls(1, 1, 1)
    for escape in [
        (free_play.withdraw,),
        (free_play.face, Danger("Rat", 1)),
        (free_play.find, ROPE),
    ]:
        with pytest.raises(Refusal):
            table.do(*escape)


def test_armor_does_not_hold_against_a_wound_outside_combat():
    assert Table(items=(MAIL,)).do(free_play.wound, 2).play_state.pending == Step(StepKind.WOUND, 2)


def test_corrections_stay_in_range_and_can_undo_a_death():
    table = Table().do(free_play.correct, Token.MIGHT, 0)
    assert table.events == [events.Corrected(Token.MIGHT, 3, 0), events.Died()]
    with pytest.raises(Refusal, match="dead"):
        table.do(free_play.find, ROPE)
    with pytest.raises(Refusal, match="Luck goes from 0 to 3"):
        table.do(free_play.correct, Token.LUCK, 4)
    assert table.do(free_play.correct, Token.MIGHT, 2).sheet == Barbarian(might=2)


def test_a_correction_that_leaves_one_answer_settles_the_step():
    table = Table(luck=1, weapon=None).do(free_play.wound).do(free_play.correct, Token.LUCK, 0)
    assert (table.asked, table.sheet.might) == (None, 2)
