"""Plays the sample campaign, and round it, until everything that can be stored has been."""

from itertools import count
from unittest.mock import patch

from django.test import Client
from django.urls import reverse

from adventures.models import Adventure, Room
from adventures.models.nights import Night
from adventures.models.pictures import Picture
from adventures.sample import sample_campaign
from campaigns import runner
from campaigns.accounts import sign_in_links
from campaigns.models import Install
from encounters.models import Fight
from encounters.models.monster import Draft
from gamebooks.library import odds
from gamebooks.models import Book, Invitation
from rules.dice import TableDice
from sheets.models import Barbarian, Creature, Item, OwnClass
from spellbooks.models import Casting, OwnSpell, Spell, Word
from tests.adventures.treasure.hoarding import take
from tests.fights import Tracker
from tests.gamebooks.hero import FORD, alone
from tests.seat import Seat, fields
from tests.sheets.pictures.files import plain, upload
from tests.spellbooks.casting import aimed, run


def play():
    """The sample's fight waits meanwhile, and is running again at the end."""
    gm, player = (Seat(user.seats.get()) for user in sample_campaign.install())
    ambush = Fight.objects.get()
    seeds = count()
    with patch.object(runner, "TableDice", lambda _, typed: TableDice(str(next(seeds)), typed)):
        gm.tap("pause-fight", ambush)
        for scene in (ways_in, bestiary, own_content, characters, rooms, fights, nights, books):
            scene(gm, player)
        unfinished_business(gm, ambush)


def named(name):
    return Creature.objects.filter(name=name).latest("pk")


def newcomer(seat, name, character_class):
    seat.tap("type-in", name=name, character_class=character_class, level=3, hp=30)
    return named(name)


def ways_in(gm, player):
    Install.objects.get_or_create()
    Invitation.objects.create(host=gm.member.user)
    sign_in_links.sign_in_link(player.member.user)
    Client().post(reverse("come-back", args=[gm.campaign.join_code, player.member.pk]))


def bestiary(gm, player):
    """One import replaces a monster, and another waits for an answer."""

    def bring(text):
        gm.client.post(reverse("bestiary"), {"text": text}, follow=True)

    hag = "Fen hag: AC 5 [14], HD 4, Att 1 × claw (1d6 + paralysis), ML 9. Immune to cold."
    for hit_dice in (1, 2):
        bring(f"Bog hound: AC 7 [12], HD {hit_dice}, Att 1 × bite (1d6)\n{hag} Spells: sleep.")
        gm.client.post(reverse("finish-import"), {"namesakes": "replace"})
    bring("Imp: HD 2, ML 6\nHound: AC 4, HD 3 to 7")
    assert Draft.objects.filter(state="asking")


def own_content(gm, player):
    gm.edit("copy-class", "class", "fighter", name="Ranger")
    gm.edit("new-ancestry", name="Gnome", missile_bonus=1)
    gm.edit("new-beast", name="Werebadger")
    gm.edit("add-ware", thing="potion of healing (2d4)", price="50 gp")
    gm.edit("add-listed-spell", "cleric", name="Hail", amount="[level]d4", save="breath")
    gm.edit("edit-spell-use", OwnSpell.objects.get().key, 0, name="Sleet", condition="Wet")
    gm.edit("edit-misfortune", "bell", "mishap", 2, text="Bats.", amount="1d2")
    gm.edit("edit-word-list", text="Ash, Bone, Cold, Dust, Ember, Frost")
    gm.edit("edit-house-rules", at_zero="bleeds")


def characters(gm, player):
    ranger = newcomer(player, "Teasel", OwnClass.objects.get().key)
    player.edit("add-trait", ranger, name="Ferryman")
    player.edit("add-skill", ranger, name="Luck", count=3, most=5)
    player.tap("upload-portrait", ranger, portrait=upload(plain("green")))
    player.tap("gain", ranger, things="sword, potion of healing, scroll: web, wand of cold")
    gm.tap("earn", ranger, xp=20_000)
    player.tap("level-up", ranger, level=3)
    gm.tap("drain", ranger, level=4)
    player.edit("edit-item", Item.objects.get(spell="wand-of-cold"), **{"part-amount": "2d6"})
    gm.tap("undo", gm.last)
    gm.tap("redo", gm.last)

    doomed = newcomer(gm, "Osric", "dwarf")
    gm.tap("hit-points", who=doomed.pk, amount=31)
    gm.tap("hit-points", who=doomed.pk, amount=30)
    gm.roll([4, 5], "last-breath", doomed)


def rooms(gm, player):
    adventure = Adventure.objects.get()
    gm.edit("add-room", adventure, title="Vestry", text="Under the altar: 340 gp, a ruby (50 gp)")
    take(gm, Room.objects.get(title="Vestry"))
    gm.tap("stash-coins", amount="400 gp", spend="yes")
    gm.tap("upload-pictures", adventure, pictures=upload(plain("blue")))
    gm.tap("show-picture", Picture.objects.get())


def fights(gm, player):
    """Fights that are over, with magic dice, a duel, a dragon's breath and loot."""
    wizard = newcomer(gm, "Tallow", "magic-user")
    gm.edit("edit-book", wizard, way="dice", school="")
    gm.tap("join-school", wizard, school="candle")
    gm.tap("list-spells", wizard, way="dice", names="Waxwork")
    waxwork = Spell.objects.get(creature=wizard)
    foes = ("white dragon hp9", "fen hag", "shaman hd3 hp20", "Reaver: AC 7 [12], HD 1, TT R")
    crypt = Tracker(gm, *foes).start(6, 1)
    shaman, ysolde = named("Shaman"), named("Ysolde")
    gm.edit("edit-book", shaman, given="on", way="words")
    gm.tap("learn-words", shaman, words="Rain")
    gm.tap("memorise", shaman, word=Word.objects.get(creature=shaman).pk)
    gm.tap("cast", ysolde, word=Word.objects.get(creature=ysolde, text="Darkness").pk)
    gm.tap("cast", wizard, way="dice", spell=waxwork.pk, magic_dice=1, at=wizard.pk)
    crypt.declare("Shaman", "counter")
    crypt.go_to("Magic")
    duel = next(line for line in crypt.lines if line.kind == "duel")
    gm.roll([6, 1, 5, 1], "do", crypt.pk, line=duel.key)
    for casting in Casting.objects.filter(state__in=Casting.UNDER_WAY):
        gm.edit("release-spell", crypt.pk, casting, condition="Blinded", targets=shaman.pk)
    gm.tap("afflict", who=named("White dragon").pk, amount="3", threat="cold")
    crypt.declare("White dragon", "special", "Teasel", now="yes")
    gm.tap("kill", who=named("Reaver").pk)
    gm.tap("end-fight", crypt.pk)
    gm.tap("take-loot", crypt.pk, part="carried")

    gm.tap("use-preset", preset="BCPRPG")
    gm.tap("end-fight", Tracker(gm, "kobold").start().pk)
    gm.tap("use-preset", preset="Phased")


def nights(gm, player):
    gm.tap("write-campaign-notes", text="The hag remembers them.", seen="")
    gm.tap("end-night")
    gm.tap("publish-recap", Night.objects.get())


def books(gm, player):
    """A gamebook in mid-fight, and its author's odds."""
    korga = alone(FORD, user=player.member.user, name="Korga", forgiving="on")
    odds.work_out(Book.objects.get().edition)
    korga.choose(korga.offered[0])
    player.tap("new-barbarian", name="Kara")
    kara = Barbarian.objects.latest("pk")
    player.edit("begin-book", kara, book="the-stolen-river")


def unfinished_business(gm, ambush):
    """A night that a wanderer broke, and a fight in mid-phase. The last action can be undone."""
    watches = fields(gm.get("edit-calendar", part="watches"))
    gm.tap("edit-calendar", **watches | {"dungeon_chance": 6})
    gm.tap("pass-time", unit="night")
    ula = named("Mother Ula")
    gm.tap("hit-points", who=ula.pk, amount=2)
    gm.tap("cast", ula, **aimed(gm, ula, "Cure Light Wounds"))
    # Only an upgrade or the admin gives a bare name effects of its own.
    mend = {"name": "Mend", "level": 1, "effects": {"amount": "1d4", "does": "heals"}}
    run(gm, ula, lambda act, _: (act.add(Spell, creature=ula, **mend), act.say("Mend is learnt.")))

    gm.tap("start-fight", ambush)
    fight = Tracker.resumed(gm, ambush)
    gm.tap("cast", ula, **aimed(gm, ula, "Light"))
    fight.declare(", ".join(f"Goblin {n}" for n in range(21, 29)), "grapple", "Tam", sure="yes")
    fight.go_to("Melee")
    gm.tap("do", ambush, line=next(line.key for line in fight.lines if line.kind == "grapple"))
    gm.tap("move-up", ambush, line=fight.lines[-1].key)
    gm.tap("force-change", named("Old Hask"), trigger="Anger")
    gm.tap("hit-points", who=named("Ysolde").pk, amount=4)
