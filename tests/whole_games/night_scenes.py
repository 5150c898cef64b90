"""Scenes of showing the players things, and of ending a night."""

from adventures.models.nights import CampaignNotes, Night
from adventures.models.pictures import Picture, Showing
from adventures.pictures.read_aloud import read_aloud
from tests.adventures.factories import AdventureFactory, RoomFactory
from tests.sheets.pictures.files import upload
from tests.whole_games.filling import GM_ONLY
from tests.whole_games.staging import latest


def showing_the_players(game):
    gm = game.gm
    adventure = AdventureFactory(campaign=game.campaign, title=GM_ONLY, in_play=False)
    room = RoomFactory(adventure=adventure, text="> Water drips.", key=GM_ONLY, is_room=False)
    game.tap(gm, "upload-pictures", adventure, pictures=upload())
    picture = latest(game, Picture)
    game.edit(gm, "rename-picture", picture, name=GM_ONLY)
    game.tap(gm, "set-map", picture, map="no")
    game.tap(gm, "show-picture", picture)
    game.tap(gm, "show-text", room, index=0, seen=read_aloud(room.text, 0).fingerprint)
    game.tap(gm, "take-down", latest(game, Showing))
    game.tap(gm, "remove-picture", picture)


def ending_the_night(game):
    gm, notes = game.gm, latest(game, CampaignNotes)
    game.tap(gm, "write-campaign-notes", text=GM_ONLY, seen=notes.text if notes else "")
    game.tap(gm, "end-night")
    night = latest(game, Night)
    game.tap(gm, "write-recap", night, text=f"{night.recap} So it went.", seen=night.recap)
    game.tap(gm, "publish-recap", night)
    game.visit(game.players[0], "nights")  # The draft, as it stands, gives nothing away.
    game.edit(gm, "edit-recap", night, recap="All lived.")
    game.tap(gm, "withdraw-recap", night)


SCENES = [showing_the_players, ending_the_night]
