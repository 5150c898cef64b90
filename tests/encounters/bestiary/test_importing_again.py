"""A file that was imported before is skipped, however differently it is read now."""

import json
from pathlib import Path

import pytest

from encounters.bestiary.importing import batches, drafts
from encounters.bestiary.importing.export import write_csv
from encounters.bestiary.importing.files import read_file
from encounters.bestiary.monster_rows import as_block
from encounters.models import Monster
from encounters.models.monster import Draft
from tests.encounters.bestiary.test_importing import actor

# Each file with the rows that release 0.1.0 made of it.
LINES = Path(__file__).with_name("imported-by-0.1.0.jsonl").read_text("utf-8").splitlines()


def states(user, text, filename="a.txt"):
    user.drafts.all().delete()
    drafts.create(user, [(filename, entry) for entry in read_file(text.encode(), filename)])
    drafts.read_some(user)
    return list(user.drafts.values_list("state", flat=True))


@pytest.mark.parametrize("file", list(map(json.loads, LINES)), ids=lambda file: file["filename"])
def test_what_the_first_release_imported_is_known(gm, file):
    user = gm.member.user
    Monster.objects.bulk_create(Monster(owner=user, **row) for row in file["monsters"])
    assert states(user, file["text"], file["filename"]) == ["known"] * len(file["monsters"])


def test_a_monster_that_has_changed_since_is_new(gm):
    user, ape, imp = gm.member.user, json.dumps(actor()), "Imp\nAC 5\nHD 2"
    for text, changed in ((ape, ape.replace("Spits", "Sulks")), (imp, f"{imp}\nML 9")):
        states(user, text)
        batches.import_drafts(user, replacing=False)
        assert states(user, text) + states(user, changed) == ["known", "ready"]
    download = write_csv([as_block(Monster.objects.get(name="Imp"))]).decode()
    assert states(user, download.replace(",14,", ",16,"), "a.csv") == ["ready"]


def test_a_draft_tells_what_is_unsure_and_left_over_until_it_is_corrected(gm):
    states(gm.member.user, "Imp: AC 5, HD 2, ML 40")
    draft = Draft.objects.get()
    assert (draft.figures["unsure"], drafts.leftovers(draft)) == (["morale"], ("ML 40",))
    drafts.correct(draft, draft.figures)
    assert draft.figures["unsure"] == []
