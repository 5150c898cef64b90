"""Writing the GM's notes, ending a night, and publishing its recap."""

from adventures.models.nights import CampaignNotes, Night
from adventures.nights.display import nights_of, tonights_number
from adventures.pictures import showing
from campaigns.act import Act, Stale
from campaigns.log.lines import strong
from rules.refusal import Refusal
from sheets.actions.edits import NotesChanged


def write_notes(act: Act, text: str, seen: str) -> None:
    notes = next(iter(act.campaign.snapshot.filter(CampaignNotes)), None)
    if _is_an_edit(notes.text if notes else "", text, seen):
        act.change(notes or act.add(CampaignNotes), text=text)
        act.quiet = True
        act.say("The GM's notes on the campaign change.", secret=True)


def write_draft(act: Act, night: Night, text: str, seen: str) -> None:
    if not _is_an_edit(night.recap, text, seen):
        return
    if night.published:
        raise Stale(f"The recap of night {night.number} is published. Change it with Edit.")
    act.change(night, recap=text)
    act.quiet = True
    act.say(f"The recap of night {night.number} changes.", secret=True)


def _is_an_edit(current: str, text: str, seen: str) -> bool:
    if current not in (seen, text):
        raise NotesChanged(current)
    return current != text


def end_night(act: Act, number: int, last_entry_id: int, draft: str) -> None:
    if number != tonights_number(nights_of(act.campaign)):
        raise Stale("Someone has just ended the night, or taken that back.")
    act.add(Night, number=number, last_entry_id=last_entry_id, recap=draft)
    showing.clear(act)
    act.say(strong(f"Night {number} ends."))


def publish(act: Act, night: Night) -> None:
    if not night.recap.strip():
        raise Refusal("The recap is empty. Write a line or two first.")
    if act.change(night, published=True):
        act.quiet = False
        act.say(f"The recap of night {night.number} is published.", at=0)


def withdraw(act: Act, night: Night) -> None:
    if act.change(night, published=False):
        act.say(f"The recap of night {night.number} is a draft again.", secret=True)
        act.show()


def edit_recap(act: Act, night: Night, recap: str) -> None:
    if act.change(night, recap=recap):
        act.say(f"The recap of night {night.number} is edited.", secret=True)
        if night.published:
            act.show()
