"""The sample campaign, built by playing the same actions that the pages do."""

from django.contrib.auth.models import Permission
from django.db import transaction

from adventures.actions import room_fights, rooms
from adventures.actions.adventures import add_adventure
from adventures.models import Room
from adventures.room_foes.memory import memory_of
from adventures.sample.sample_dungeon import sunken_stair
from campaigns import runner
from campaigns.act import Act
from campaigns.actions import wandering_monsters
from campaigns.models import Entry, Member, User
from encounters.actions import combatants, rounds
from encounters.bestiary import monster_rows
from encounters.bestiary.statblocks import read_foes
from encounters.models import Fight
from encounters.state.battle import store_intent
from encounters.state.roster import Roster
from rules.abilities import ABILITIES
from rules.combat.declarations import DeclaredAction, Intent
from rules.dice import parse
from rules.gear import read_gear_list
from rules.lycanthropy import BEASTS
from rules.sequences.phases import MELEE
from sheets import access, stats
from sheets.actions import conditions, creation, hit_points, inventory, light, lycanthropy
from sheets.hirelings import hiring
from sheets.hirelings.terms import Terms
from sheets.models import Creature
from spellbooks.actions import memorising, words
from spellbooks.casters import Caster
from spellbooks.ways.slots import Slots
from spellbooks.ways.words import Words

NAME = "The Sunken Stair"
GM, PLAYER = "sample-gm", "sample-player"

# Name, class, level, abilities, hit points and gear.
CHARACTERS = (
    (
        "Brannoc",
        "fighter",
        4,
        (16, 9, 10, 12, 14, 11),
        27,
        "sword, plate, shield, 6 torches, 41 gp",
    ),
    (
        "Ysolde",
        "magic-user",
        3,
        (8, 17, 13, 12, 13, 10),
        9,
        "dagger, staff, 3 flasks of oil, 62 gp",
    ),
    ("Old Hask", "fighter", 4, (15, 9, 11, 12, 13, 7), 19, "battle axe, chain, 50 ft rope, 9 gp"),
    ("Fenn", "thief", 4, (10, 12, 9, 15, 11, 13), 11, "short bow, short sword, leather, 20 arrows"),
    (
        "Mother Ula",
        "cleric",
        3,
        (12, 10, 16, 9, 12, 14),
        14,
        "mace, chain, shield, 2 holy water, 24 gp",
    ),
)
# Name, hit points, ascending AC and attacks.
HIRELINGS = (
    ("Dob", 4, 12, "spear 1d6"),
    ("Wick", 5, 12, "spear 1d6"),
    ("Sal", 3, 12, "crossbow 1d6 or dagger 1d4"),
    ("Tam", 2, 10, "torch 1d4"),
    ("Orla", 3, 10, "club 1d4"),
    ("Big Maud", 7, 13, "hand axe 1d6"),
)
ICONS = {
    "Ysolde": "sorceress",
    "Old Hask": "northerner",
    "Fenn": "rogue",
    "Mother Ula": "nun",
    "Sal": "archer",
    "Tam": "torchbearer",
    "Orla": "porter",
    "Big Maud": "swordswoman",
}
LAWFUL = ("Brannoc", "Mother Ula")
# Each hireling's employer, and wage in copper.
EMPLOYERS = {
    "Dob": ("Brannoc", 100),
    "Wick": ("Brannoc", 100),
    "Sal": ("Mother Ula", 100),
    "Tam": ("Ysolde", 20),
    "Orla": ("Ysolde", 20),
    "Big Maud": ("Mother Ula", 200),
}
WORDS = ("Darkness", "Water", "Free", "Mind", "Fire", "Door", "Sleep", "Thorn")
PRAYERS = ("Cure Light Wounds", "Light")
# Who, what, at whom, and how many can reach.
DECLARED = (
    ("Brannoc", "melee", "Goblin 3, Goblin 4", None),
    ("Old Hask", "melee", "Grukk the Chief", None),
    ("Fenn", "shoot", "Goblin 19", None),
    ("Mother Ula", "melee", "Wolf 1", None),
    ("Dob", "melee", "Goblin 1", None),
    ("Wick", "melee", "Goblin 2", None),
    ("Sal", "shoot", "Goblin 20", None),
    ("Tam", "wait", "", None),
    ("Orla", "wait", "", None),
    ("Big Maud", "melee", "Wolf 2", None),
    ("Goblins", "melee", "Brannoc, Old Hask, Mother Ula", 9),
    ("Wolves", "melee", "Brannoc, Big Maud", 2),
    ("Grukk the Chief", "melee", "Old Hask", None),
    ("Lurker in the Well", "wait", "", None),
)
# By their keys: the rooms that the party has come through, and those that the ambush empties.
WAY_IN = ("1", "2", "3", "7")
FOES_COME_FROM = ("7", "6")
FOES = (
    "30 goblins",
    "4 wolves",
    "Grukk the Chief (AC 4 [15]; HD 3; hp 15; Att cleaver (1d8); ML 9)",
    "hidden Lurker in the Well (AC 6 [13]; HD 5; hp 24; Att 2 tentacles (1d6); ML 10)",
)


@transaction.atomic
def install() -> tuple[User, User]:
    """Add the campaign if it is missing, and return its GM and its player."""
    gm = _account(GM, "GM")
    seats = gm.seats.filter(campaign__name=NAME, campaign__archived=False, role=Member.Role.GM)
    me = seats.select_related("campaign").first()
    if me is None:
        gm.runs_games = True
        gm.save()
        # Whoever can read this link off the console owns the machine.
        gm.user_permissions.add(Permission.objects.get(codename="let_phones_in"))
        me = runner.start_campaign(gm, NAME)
        play(me, _seat_player(me))
    return gm, _seat_player(me).user


def _account(username: str, name: str) -> User:
    found = User.objects.filter(username=username).first()
    return found or User.objects.create_user(username, first_name=name)


def _seat_player(me: Member) -> Member:
    def seat(act: Act) -> None:
        act.kind = Entry.Kind.FINAL
        act.add(Member, user=_account(PLAYER, "Player"), name="Player")
        act.say("Player joins the table.")

    players = Member.objects.filter(campaign=me.campaign, role=Member.Role.PLAYER).order_by("pk")
    if not players.exists():
        runner.run(me, seat)
    return players[0]


def play(me: Member, player: Member) -> None:
    # Without a seat, so that the GM's first Undo doesn't take the sample apart.
    narrator = runner.visitor(me.campaign, "GM", gm=True)
    runner.run(narrator, lambda act: _gather_the_party(act, player))
    for action in (
        _go_underground,
        _explore,
        _lay_the_ambush,
        _tie_the_fight_to_its_rooms,
        _start,
        _first_blood,
    ):
        runner.run(narrator, action)


def _gather_the_party(act: Act, player: Member) -> None:
    act.quiet = True
    for name, class_, level, scores, hp, gear in CHARACTERS:
        sheet = {
            "character_class": class_,
            "level": level,
            "alignment": "Lawful" if name in LAWFUL else "Neutral",
            "languages": "Elvish, Goblin" if name == "Ysolde" else "",
            **dict(zip(ABILITIES, scores, strict=True)),
        }
        whose = player if name == "Ysolde" else None
        creation.type_in(act, name, whose, sheet, hp=hp, ac=None, gear=read_gear_list(gear))
    characters = {creature.name: creature for creature in access.party(act.me)}
    for name, hp, ac, attacks in HIRELINGS:
        whose = player if name == "Tam" else None
        employer, wage = EMPLOYERS[name]
        figures = {"kind": "hireling", "ac": ac, "attacks": attacks, "player": whose}
        hiring.hire(act, hp, name, terms=Terms(characters[employer], wage), **figures)
    for creature in access.party(act.me):
        act.change(creature, icon=ICONS.get(creature.name, ""))
    inventory.gain(act, None, read_gear_list("120 gp, 340 sp, lantern, 12 iron spikes"))


def _go_underground(act: Act) -> None:
    act.quiet = True
    party = stats.load(access.party(act.me), act.campaign)
    named = {who.creature.name: who for who in party}
    words.learn(act, Words(Caster.of(named["Ysolde"], act.campaign)), WORDS)
    ysolde = Words(Caster.of(named["Ysolde"], act.campaign))
    words.memorise(act, ysolde, [word.pk for word in ysolde.words[:5]])
    ula = Slots(Caster.of(named["Mother Ula"], act.campaign))
    for spell in ula.castable:
        if spell.name in PRAYERS:
            memorising.memorise(act, ula, spell)
    lycanthropy.infect(act, named["Old Hask"], BEASTS["werewolf"])
    wandering_monsters.go_to(act, "dungeon")
    light.start_burning(act, "torch")


def _explore(act: Act) -> None:
    act.quiet = True
    add_adventure(act, sunken_stair())
    for key in WAY_IN:
        rooms.enter(act, _room(act, key))


def _room(act: Act, key: str) -> Room:
    return Room.objects.get(campaign=act.campaign, key=key)


def _roster(act: Act) -> Roster:
    return Roster(Fight.objects.get(campaign=act.campaign), act.campaign)


def _lay_the_ambush(act: Act) -> None:
    rounds.prepare(act, "Ambush at the Sunken Stair")
    warband = _roster(act).sides[-1]
    act.change(warband, name="Goblin warband")
    for text in FOES:
        combatants.add_foes(act, _roster(act), warband, read_foes(text, monster_rows.blocks(None)))


def _tie_the_fight_to_its_rooms(act: Act) -> None:
    act.quiet = True
    roster = _roster(act)
    creatures = [who.creature for who in roster.everyone.values()]
    for room in (_room(act, key) for key in FOES_COME_FROM):
        for band in memory_of(act.me, room).bands:
            assert band.printed
            own = [each for each in creatures if each.name == band.printed.foes.block.name]
            room_fights.record_foes(act, room, roster.fight, band, own)
    act.say("The warband lies in wait.", secret=True)


def _start(act: Act) -> None:
    rounds.start(act, _roster(act).fight)
    roster = _roster(act)
    rounds.jump(act, roster, roster.token, MELEE)
    act.quiet = False


def _first_blood(act: Act) -> None:
    roster = _roster(act)
    named: dict[str, Creature] = {str(f.creature): f.creature for f in roster.everyone.values()}
    for name, damage in (
        ("Brannoc", "6"),
        ("Wick", "4"),
        ("Old Hask", "2"),
        ("Grukk the Chief", "2"),
    ):
        hit_points.hurt(act, [named[name]], parse(damage))
    conditions.begin(act, [named["Brannoc"]], "Blessed", rounds=6)
    for actor, action, targets, reach in DECLARED:
        roster = _roster(act)
        (unit,) = (unit for unit in roster.units.values() if unit.name == actor)
        intent = Intent(
            DeclaredAction(action),
            targets=tuple(named[name].pk for name in targets.split(", ") if name),
            reach=reach,
        )
        act.change(unit.group, intent=store_intent(intent))
