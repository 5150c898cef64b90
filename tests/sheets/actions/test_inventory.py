from sheets.models import Item
from tests.factories import ItemFactory, character, fresh, put
from tests.seat import fields


def held(owner):
    return sorted(item.amount(item.quantity) for item in Item.objects.filter(owner=owner))


def test_like_things_heap_up(player, hero):
    player.tap("gain", hero, things="3 torches, 10 gp")
    player.tap("gain", hero, things="torches x2; 5 gold")
    assert held(hero) == ["15 gp", "5 × Torches"]


def test_using_takes_a_charge_if_there_are_charges(player, hero):
    player.tap("gain", hero, things="wand of fear (1 charge)")
    wand = Item.objects.get(name="Wand of fear")
    player.tap("use-item", wand)
    assert (fresh(wand).charges, fresh(wand).quantity) == (0, 1)
    assert "none left" in player.refused("use-item", wand)


def test_x4_only_worn_armour_counts_and_its_magic_with_it(player, hero):
    player.tap("gain", hero, things="leather, plate +1")
    assert "AC 2 [17]" in player.read("sheet", hero)
    player.tap("wear-item", Item.objects.get(bonus=1), worn="no")
    assert "AC 9 [10]" in player.read("sheet", hero)


def test_coins_cannot_be_overspent(player, hero):
    player.tap("coins", hero, amount="10 gp", gain="yes")
    assert "only 10 gp" in player.refused("coins", hero, amount="11 gp")
    player.tap("coins", hero, amount="4 gp")
    assert held(hero) == ["6 gp"]


def test_part_of_a_heap_goes_to_another_player_and_comes_back_on_undo(player, other_player, hero):
    fenn = character(other_player.member, name="Fenn")
    torches = ItemFactory(owner=hero, quantity=5)
    ItemFactory(owner=fenn)
    player.tap("hand-over", torches, quantity=2, to=fenn.pk)
    assert (held(hero), held(fenn)) == (["3 × Torch"], ["3 × Torch"])
    player.undo()
    assert (held(hero), held(fenn)) == (["5 × Torch"], ["Torch"])


def test_anyone_can_take_from_the_stash_but_only_once(player, other_player, hero):
    fenn = character(other_player.member, name="Fenn")
    player.tap("hand-over", ItemFactory(owner=hero, name="Wand", charges=3), quantity=1, to="stash")
    wand = Item.objects.get()
    other_player.tap("hand-over", wand, quantity=1, to=fenn.pk)
    player.refused("hand-over", wand, quantity=1, to=hero.pk, status=404)
    assert (Item.objects.get().owner, Item.objects.get().charges) == (fenn, 3)


def test_more_than_there_is_cannot_be_handed_over(player, hero):
    torches = ItemFactory(owner=hero, quantity=2)
    assert "only 2" in player.refused("hand-over", torches, quantity=3, to="stash")


def test_editing_an_item_makes_a_weapon_of_it(player, hero):
    pan = ItemFactory(owner=hero, name="Frying pan")
    player.edit("edit-item", pan, sort="melee", bonus=1)
    player.edit("edit-item", pan, damage="d4")
    assert "Frying pan +1 +1 to hit, d4+1" in player.read("sheet", hero)


def test_buying_pays_the_price_and_keeps_it_out_of_the_name(player, hero):
    player.tap("gain", hero, things="41 gp, 2 torches")
    player.tap("gain", hero, things="dagger (3 gp), 6 torches 1gp", buy="yes")
    assert held(hero) == ["37 gp", "8 × Torches", "Dagger"]
    assert player.said == "Ysolde buys Dagger, 6 × Torches for 4 gp."


def test_the_stash_buys_with_its_own_coins(player):
    player.tap("stash-gain", things="1 gp")
    player.tap("stash-gain", things="sack 2 sp", buy="yes")
    assert held(None) == ["0 gp", "8 sp", "Sack"]


def test_nothing_is_bought_without_a_price_or_the_coins(player, hero):
    player.tap("gain", hero, things="5 gp")
    for things, why in {
        "rope 1 gp, plate 60 gp": "only 5 gp, and can't pay 61 gp",
        "rope 1 gp, gem worth 2 gp": "“gem worth 2 gp” has no price",
        " , ": "Name what to buy",
    }.items():
        assert why in player.refused("gain", hero, things=things, buy="yes")
    assert held(hero) == ["5 gp"]


def test_a_valuable_is_found_for_nothing_and_keeps_its_value(player, hero):
    player.tap("gain", hero, things="600 gp, ruby (500 gp), gem worth 50 gp")
    assert held(hero) == ["600 gp", "Gem", "Ruby"]
    assert "Ruby 500 gp" in player.read("gear", hero)


def test_spending_makes_change(player, hero):
    player.tap("gain", hero, things="41 gp")
    player.tap("coins", hero, amount="3 sp")
    assert held(hero) == ["40 gp", "7 sp"]
    assert player.said == "Ysolde spends 3 sp, paying 1 gp and getting 7 sp back."


def test_a_weeks_rations_are_eaten_a_day_at_a_time(player, hero):
    player.tap("gain", hero, things="rations (7 days)")
    player.tap("use-item", Item.objects.get())
    assert held(hero) == ["6 × Rations"]


def test_giving_starts_at_one_arrow_but_at_all_the_coins(player, hero):
    form = player.get("hand-over", ItemFactory(owner=hero, name="Arrows", quantity=20))
    assert fields(form)["quantity"] == ["1"]
    assert 'data-fill="quantity" value="20">All 20' in form.text
    gold = ItemFactory(owner=hero, name="gp", kind="coins", quantity=30)
    assert fields(player.get("hand-over", gold))["quantity"] == ["30"]


def test_c11_looting_a_body_is_one_line(player, hero):
    player.tap("gain", hero, things="sword, 3 torches, 9 gp")
    put(hero, hp=0, dead=True)
    player.tap("loot", hero)
    assert player.said == "The stash gets what Ysolde carried: Sword, 3 × Torches, 9 gp."
    assert (held(hero), held(None)) == ([], ["3 × Torches", "9 gp", "Sword"])
