from django.urls import URLPattern, URLResolver, include, path

from encounters.views import (
    add_foes,
    combatants,
    forecast,
    morale,
    now_list,
    pages,
    rounds,
    running_away,
    spells,
    surprise_and_reaction,
    table,
)
from encounters.views.printing import print_fight
from sheets.views.printing import print_barbarian
from spellbooks.views.printing import print_sheet

one_fight = [
    path("", pages.tracker, name="tracker"),
    path("start/", rounds.start, name="start-fight"),
    path("next/", rounds.advance, name="next"),
    path("phase/", rounds.jump, name="jump"),
    path("pause/", rounds.pause, name="pause-fight"),
    path("end/", rounds.end, name="end-fight"),
    path("discard/", rounds.discard, name="discard-fight"),
    path("edit/", combatants.edit_fight, name="edit-fight"),
    path("foes/", add_foes.add_foes, name="add-foes"),
    path("foes/suggestions/", add_foes.suggest_foes, name="suggest-foes"),
    path("foes/preview/", add_foes.preview_foes, name="preview-foes"),
    path("foes/previewed/", add_foes.add_previewed, name="add-previewed"),
    path("bring/<int:creature_id>/", combatants.bring_in, name="bring-in"),
    path("remove/", combatants.remove, name="remove-picked"),
    path("conceal/", combatants.conceal, name="conceal"),
    path("sides/<int:side_id>/", combatants.edit_side, name="edit-side"),
    path("sides/<int:side_id>/remove/", combatants.remove_side, name="remove-side"),
    path("sides/<int:side_id>/flee/", running_away.flee, name="flee"),
    path("sides/<int:side_id>/chase/", running_away.chase, name="chase"),
    path("rejoin/<int:creature_id>/", running_away.rejoin, name="rejoin"),
    path("groups/<int:group_id>/", combatants.edit_group, name="edit-group"),
    path("groups/<int:group_id>/morale/", morale.check, name="morale"),
    path("groups/<int:group_id>/surrender/", morale.surrender, name="surrender"),
    path("groups/<int:group_id>/tie/", rounds.win_tie, name="win-tie"),
    path("forecast/", forecast.forecast, name="forecast"),
    path("forecast/start/", forecast.start, name="start-forecast"),
    path("forecast/<slug:token>/", forecast.progress, name="forecast-progress"),
    path("regroup/", combatants.regroup, name="regroup"),
    path("surprise/", surprise_and_reaction.surprise, name="surprise"),
    path("declare/", now_list.declare, name="declare"),
    path("charge/", now_list.charge, name="charge"),
    path("do/", now_list.do, name="do"),
    path("skip/", now_list.skip, name="skip"),
    path("earlier/", now_list.move_up, name="move-up"),
    path("resolve/", now_list.resolve, name="resolve"),
    path("deeds/<int:deed_id>/reopen/", now_list.reopen, name="reopen"),
    path("resist/<int:creature_id>/", now_list.resist, name="resist"),
    path("spells/<int:casting_id>/", spells.release, name="release-spell"),
    path("spells/<int:casting_id>/counter/", spells.counter, name="counter"),
    path("back-out/", spells.back_out, name="back-out"),
    path("blasts/<int:duel_id>/", spells.blast, name="blast"),
    path("share/", rounds.share_out, name="share-fight"),
    path("print/", print_fight, name="print-fight"),
]

at_the_table: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("arrive/", table.arrive, name="arrive"),
    path("powers/", table.powers, name="powers"),
    path("powers/<int:creature_id>/turn/", table.turn_picked, name="turn-picked"),
    path("share/", rounds.share_out, name="share-out"),
    path("reaction/", surprise_and_reaction.reaction, name="reaction"),
    path("screen/", pages.screen, name="screen"),
    path("sheets/<int:creature_id>/print/", print_sheet, name="print-sheet"),
    path("barbarians/<int:barbarian_id>/print/", print_barbarian, name="print-barbarian"),
    path("fight/", pages.fight, name="fight"),
    path("fights/new/", rounds.prepare, name="new-fight"),
    path("fights/<int:fight_id>/", include(one_fight)),
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(at_the_table)),
    path("", include("encounters.bestiary.urls")),
]
