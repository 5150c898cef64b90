"""The table that Words are rolled on."""

from pathlib import Path

from rules.words import read_words
from spellbooks.models import WordList

OUR_LIST = read_words(Path(__file__).with_name("words.txt").read_text(encoding="utf-8"))


def word_list(campaign_id: int) -> list[str]:
    own = WordList.objects.filter(campaign=campaign_id).exclude(text="").first()
    return read_words(own.text) if own else OUR_LIST
