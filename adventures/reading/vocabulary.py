"""The words by which modules name their places, their chapters and their tables."""

import re


def _any_of(words: str) -> str:
    return "(?:{})".format("|".join(words.split()).replace("_", " "))


_PLACES = _any_of(
    """room area hall hallway chamber antechamber entrance entry entryway exit pen cave cavern lair
    den cell cellar crypt tomb post quarters barracks kitchen kennel stable store storeroom temple
    shrine chapel pit corridor passage passageway tunnel vault gate gatehouse gateway porch tower
    stair stairway staircase stairwell landing bridge well pool gallery library study workshop
    armou?ry pantry larder bedroom bedchamber attic loft roof yard courtyard garden grove clearing
    glade camp nest grotto sanctum sanctuary ossuary cistern forge mill dock jetty shaft alcove
    foyer vestibule parlou?r office prison jail laboratory nave cloister belfry hut house inn
    deck hold cabin ledge chasm lake shore path ford mouth throne treasury junction approach"""
)
PLACE = re.compile(rf"\b{_PLACES}s?\b", re.I)
ROOM = re.compile(r"(?:area|room|chamber|hall|hallway|corridor|cave|cavern|lair|quarter)s?", re.I)
WAY_IN = re.compile(r"(?:the )?(?:\w+ )?(?:entrance|entry|approach|outside|exterior)\b", re.I)
# These head a part of the module, wherever they stand.
_CHAPTERS = _any_of(
    r"""appendi\w+ introduction background overview synopsis conclusion concluding aftermath
    epilogue afterword bestiary credits licen[cs]e contents random_encounters?
    wandering(?!_(?!monst|enc|creat|table)\w)
    rumou?rs new_(?:monsters?|magic|spells?|items?) (?:adventure_|plot_)?hooks ending_the
    (?:monster|creature)_(?:stat\w*|roster|list) further_adventures wrapping_up
    open_game pre-?gen\w*"""
)
CHAPTER = re.compile(
    rf"(?:\w{{1,3}}[.:)] )?(?:the )?{_CHAPTERS}\b"
    r"|(?:dungeon )?(?:level|part|chapter|floor) (?:\d|[ivx]+\b|one|two|thr)"
    r"|(?:the )?(?:first|second|third|upper|lower|ground) (?:level|floor)$",
    re.I,
)
# These head a part of a room, or of the module, and never a room.
_TOPICS = _any_of(
    r"""treasures? loot traps tricks? monsters? creatures? foes enemies inhabitants occupants npcs?
    encounters? exits doors secrets? secret_doors notes? tactics developments? rewards? clues?
    features? description details? hazards? puzzles maps? history summary setup factions? tables?
    events? magic_items? items? stats reactions? lighting smells? sounds? warning special"""
)
# So do these, unless they stand among the rooms of a key.
_FEATURES = _any_of("trap exit door secret_door puzzle light")
FEATURE = re.compile(rf"(?:the )?{_FEATURES}$|(?:before|what|why|when)\b", re.I)
TOPIC = re.compile(
    rf"(?:the |general |gm'?s? |dm'?s? |referee'?s? |room |area |dungeon )?{_TOPICS}$"
    rf"|(?:about|running|using|how to|getting|if|notes (?:for|on))\b|{FEATURE.pattern}",
    re.I,
)
BESTIARY = re.compile(r"appendi|bestiary|new monsters", re.I)
# What a guide tells its reader to do: "3. Draw a map".
STEP = re.compile(
    r"(?:Add|Choose|Create|Decide|Define|Describe|Determine|Draw|Fill|Make|Pick|Roll|Stock|Write) "
)
KEY_HEADING = re.compile(
    r"\bkeyed\b|\bkeys?\b(?! (?!to|for|of|rooms|areas|locations|places|desc)\w)"
    r"|^(?:the |dungeon )?(?:rooms|areas|locations|places)\b|room descriptions",
    re.I,
)
TABLE_HEADING = re.compile(
    r"\b(?:table|random|wandering|wanderers|encounters|rumou?rs?|events|roll)\b", re.I
)
SURELY_A_TABLE = re.compile(r"\b(?:table|random|wandering|rumou?rs|events|happenings)\b", re.I)
LIST_HEADING = re.compile(
    r"\b(?:hooks?|rumou?rs?|contents|steps|goals|objectives|timeline|clues|factions|npcs|rules)\b",
    re.I,
)
