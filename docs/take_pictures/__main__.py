"""Retakes the pictures in docs/pictures/: `python -m docs.take_pictures [NAME ...]`."""

import argparse
from pathlib import Path

from docs.take_pictures import adventures, characters, fights, gamebooks, hosting
from docs.take_pictures.images import save
from docs.take_pictures.studio import open_studio

FOLDER = Path(__file__).parents[1] / "pictures"
SCENES = {
    "table": hosting.table,
    "new-campaign": hosting.new_campaign,
    "rules": hosting.rules,
    "admin": hosting.admin,
    "paste": adventures.paste,
    "adventure": adventures.adventure,
    "exploring": adventures.exploring,
    "hoard": adventures.hoard,
    "recap": adventures.recap,
    "tracker": fights.tracker,
    "declare": fights.declare,
    "real-dice": fights.real_dice,
    "special-attack": fights.special_attack,
    "forecast": fights.forecast,
    "bestiary": fights.bestiary,
    "phones": characters.phones,
    "joining": characters.joining,
    "making": characters.making,
    "sheet": characters.sheet,
    "gear": characters.gear,
    "magic": characters.magic,
    "printed": characters.printed,
    "gamebook": gamebooks.gamebook,
    "book-check": gamebooks.book_check,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m docs.take_pictures", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these: {', '.join(SCENES)}")
    names = parser.parse_args().names or list(SCENES)
    if unknown := [name for name in names if name not in SCENES]:
        parser.error(f"no picture is called {', '.join(unknown)}; --help lists them")
    with open_studio() as studio:
        for name in names:
            file = FOLDER / f"{name}.png"
            save(SCENES[name](studio), file)
            print(f"{file.name}: {file.stat().st_size // 1000} kB", flush=True)
            studio.start_again()


if __name__ == "__main__":
    main()
