"""A printed sheet, with its magic."""

from campaigns.exports.printing import printout
from campaigns.models import Member
from campaigns.web import Page
from sheets import access, stats
from sheets.views import printing
from spellbooks.casters import Caster
from spellbooks.display import books


@printout()
def print_sheet(me: Member, creature_id: int) -> Page:
    who = stats.load_one(access.my_creature(me, creature_id), me.campaign)
    book = books.book(Caster.of(who, me.campaign))
    return Page("printing/sheet.html", printing.sheet(who, me) | {"book": book})
