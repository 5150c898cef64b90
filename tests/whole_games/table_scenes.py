"""Scenes between fights. Each brings about what wandering seldom does, and wanders from there."""

from django.core.files.uploadedfile import SimpleUploadedFile

from sheets.models import Beast, Effect, Item, Knack
from spellbooks.models import Casting, Spell, Word
from tests.factories import MemberFactory
from tests.whole_games.filling import WROTE_THIS
from tests.whole_games.staging import latest, named, newcomer, of_class, peace, sets_out, use_rules
from tests.whole_games.wandering import anyone, barbarian_pages, gm_pages, pages_of, wander


def trade(game):
    few = game.rng.sample(game.party(), 2)
    game.tap(game.gm, "stash-coins", amount="120 gp", gain="yes")
    liking = {"hand-over": 8, "coins": 3, "stash-coins": 3, "gain": 2, "undo": 3, "redo": 3}
    wander(game, pages_of(game, few, "gear"), 14, liking)


def outfit(game):
    who = game.rng.choice(game.party())
    things = "3 torches, lantern, 2 oil, shield, chain mail, spear, 2 potions of healing, 30 gp"
    game.tap(game.seat_of(who), "gain", who, things=things)
    wander(game, pages_of(game, [who], "gear"), 8)
    if item := latest(game, Item, owner=who):
        game.tap(game.seat_of(who), "drop-item", item)


def sheets(game):
    few = game.rng.sample(game.party(), 2)
    game.find(game.gm, "write-gm-notes", "notes", few[0])
    game.edit(game.gm, "playing", few[0], lent_to=game.rng.choice(game.players).member.pk)
    liking = {"edit-sheet": 3, "hit-points": 3, "write-notes": 4, "undo": 2}
    wander(game, pages_of(game, few, "sheet", "sheet", "notes"), 14, liking)


def growing(game):
    who = of_class(game, game.rng.choice(["fighter", "thief", "elf"]))
    seat = game.seat_of(who)
    game.tap(game.gm, "earn", who, xp=20000)
    game.find(seat, "level-up", "sheet", who)
    game.edit(seat, "add-skill", who, name="Luck", count=3, most=5)
    if skill := latest(game, Knack):
        game.find(seat, "count-skill", "sheet", who)
        game.edit(seat, "edit-skill", skill, most=6)
        game.find(seat, "drop-skill", "edit-skill", skill)
    game.find(game.gm, "add-condition", "sheet", who, name="Blessed")
    if effect := latest(game, Effect, creature=who):
        game.edit(game.gm, "rename-condition", effect, name="Favoured")
    wander(game, pages_of(game, [who], "sheet"), 4)


def magic(game):
    mage, cleric = of_class(game, "magic-user"), of_class(game, "cleric")
    game.edit(game.gm, "edit-book", mage, way="words")
    game.tap(game.gm, "learn-words", mage, words=next(game.words))
    if word := latest(game, Word, creature=mage):
        game.tap(game.gm, "memorise", mage, word=word.pk)
        game.tap(game.seat_of(mage), "cast", mage, word=word.pk)
    if casting := latest(game, Casting, creature=mage):
        game.edit(game.gm, "rule-on-spell", casting)
    game.tap(game.seat_of(cleric), "list-spells", cleric, names="Mend, Light", level=1)
    game.find(game.seat_of(cleric), "turn-undead", "sheet", cleric)
    wander(game, pages_of(game, [mage, cleric], "magic"), 10)
    wander(game, gm_pages(game, "grimoire"), 2)
    if word := latest(game, Word, creature=mage):
        game.tap(game.seat_of(mage), "forget-words", mage, word=word.pk)
    if spell := latest(game, Spell, creature=cleric):
        game.tap(game.seat_of(cleric), "drop-spell", spell)


def comings_and_goings(game):
    seat = game.rng.choice(game.players)
    game.find(seat, "roll-up", "new-character", name=next(game.names))
    game.find(seat, "choose-class", "sheet", game.party()[-1], character_class="fighter")
    game.edit(game.gm, "hire", name="Dob", hit_dice="1", hp=4)
    wander(game, pages_of(game, game.party()[-2:], "sheet"), 3)
    who = game.rng.choice(game.party())
    # The copy's notes are nobody's writing here, and go with it if the import is undone.
    sheet = game.gm.get("export-character", "sheet", who).text.replace(WROTE_THIS, "copied")
    file = SimpleUploadedFile("sheet.json", sheet.encode())
    game.tap(game.gm, "import-character", file=file)
    game.tap(game.gm, "retire", who)
    elsewhere = MemberFactory(user=game.gm.member.user, role="gm").campaign
    game.tap(game.gm, "move-character", "sheet", game.party()[-1], to=elsewhere.pk)


def table(game):
    liking = {"pass-time": 3, "carry-on": 8, "wave-off": 8}
    wander(game, gm_pages(game, *["table"] * 5, "house-rules", "players"), 12, liking)


def second_thoughts(game):
    def pages():
        seat = anyone(game)
        return seat, "log" if seat is game.gm else "table"

    wander(game, pages, 8, {"undo": 30, "redo": 30})


def dungeon_night(game):
    peace(game)
    game.tap(game.gm, "go-to", place="dungeon")
    game.tap(game.gm, "pass-time", unit="night", faces=[1])
    liking = {"carry-on": 20, "wave-off": 20, "give-up-time": 3, "undo": 3}
    wander(game, gm_pages(game, "table"), 6, liking)
    game.tap(game.gm, "pass-time", unit="night", faces=[1])
    game.tap(game.gm, "carry-on", faces=[1])
    game.tap(game.gm, "give-up-time")


def curse(game):
    peace(game)
    who = newcomer(game, game.rng.choice(["fighter", "thief"]))
    game.edit(game.gm, "new-beast", name=next(game.names))
    game.edit(game.gm, "edit-beast", latest(game, Beast), hit_dice="5")
    game.find(game.gm, "infect", "sheet", who)
    game.edit(game.gm, "edit-curse", who, move=50)
    game.tap(game.seat_of(who), "change", who, faces=[6, 6])
    game.tap(game.gm, "change-back", who)
    game.tap(game.gm, "force-change", who, trigger="Anger")
    game.tap(game.gm, "go-to", place="safe")
    game.edit(game.gm, "edit-calendar", time="18:00", moon_in="0")
    game.tap(game.gm, "pass-time", unit="night")
    game.find(game.gm, "answer-moon", "table")
    game.edit(game.gm, "edit-triggers", triggers=f"Anger\n{next(game.words)}")
    game.find(game.gm, "force-all", "curses")
    wander(game, gm_pages(game, "curses"), 3)
    wander(game, pages_of(game, [who], "sheet"), 5, {"force-change": 5})
    if beast := latest(game, Beast):
        game.find(game.gm, "drop-beast", "edit-beast", beast)


def deaths_door(game):
    peace(game)
    use_rules(game, at_zero="bleeds", shields="sunder")
    who = newcomer(game, "dwarf")
    game.tap(game.gm, "gain", who, things="shield, 9 gp")
    game.tap(game.gm, "hit-points", who=who.pk, amount=1)
    game.find(game.seat_of(who), "sunder", "sheet", who)
    game.tap(game.gm, "hit-points", who=who.pk, amount=named(game, who.name).hp + 1)
    game.find(game.gm, "first-aid", "sheet", who)
    game.tap(game.gm, "hit-points", who=who.pk, amount=30)
    game.find(game.gm, "describe-gates", "sheet", who)
    game.find(game.gm, "last-breath", "sheet", who, faces=[4, 5])
    game.find(game.gm, "offer-bargain", "sheet", who)
    game.find(game.seat_of(who), "answer-bargain", "sheet", who)
    game.tap(game.gm, "kill", who=who.pk)
    game.find(game.seat_of(who), "loot", "sheet", who)
    wander(game, pages_of(game, [who], "sheet"), 2)


def barbarian(game):
    seat, kara = sets_out(game)
    game.tap(seat, "face-danger", kara, danger="combat 1", name="Ape")
    game.find(seat, "choose", "barbarian", kara, choice="roll", faces=[5, 6, 1])
    game.edit(seat, "name-loot", kara, kind="weapon 4", name="Star sword")
    game.edit(seat, "find-gear", kara)
    game.find(seat, "write-barbarian-notes", "journal", kara)
    game.edit(seat, "edit-barbarian", kara, looks="Scarred")
    game.edit(seat, "rate-danger", kara, name="Wyrm", rating=2)
    wander(game, barbarian_pages(game, seat, kara), 8, {"choose": 4})


def gamebook(game):
    seat, kara = sets_out(game)
    game.edit(seat, "begin-book", kara, book="the-stolen-river")
    game.find(seat, "close-book", "barbarian-gear", kara)
    game.edit(seat, "begin-book", kara, book="the-stolen-river")
    wander(game, barbarian_pages(game, seat, kara), 7, {"choose": 8})
    game.tap(seat, "retire-barbarian", kara)


def seats(game):
    guest = MemberFactory(campaign=game.campaign, name=next(game.names))
    game.tap(game.gm, "set-role", guest, role="gm")
    game.tap(game.gm, "set-role", guest, role="player")
    game.tap(game.gm, "remove-player", guest)
    game.find(game.gm, "reset-join-link", "players")


def move_house(game):
    game.tap(anyone(game), "roll", roll="2d6")
    game.move_house()


SCENES = [trade, outfit, sheets, growing, magic, comings_and_goings, table, second_thoughts]
SCENES += [dungeon_night, curse, deaths_door, barbarian, gamebook, seats, move_house]
