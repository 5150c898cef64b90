from django.urls import path

from encounters.bestiary.views import imports, monsters, special

urlpatterns = [
    path("bestiary/", monsters.index, name="bestiary"),
    path("bestiary/bestiary.csv", monsters.as_csv, name="download-bestiary"),
    path("bestiary/new/", monsters.edit, name="new-monster"),
    path("bestiary/<int:monster_id>/", monsters.edit, name="edit-monster"),
    path("bestiary/<int:monster_id>/delete/", monsters.delete, name="delete-monster"),
    path("bestiary/<int:monster_id>/portrait/", monsters.portrait, name="monster-portrait"),
    path("bestiary/form/special-attack/", special.special_attack, name="special-attack"),
    path(
        "bestiary/form/new-special-attack/", special.new_special_attack, name="new-special-attack"
    ),
    path("bestiary/form/defences/", special.defences_in_words, name="defences-in-words"),
    path("bestiary/form/suggest/", special.suggest_abilities, name="suggest-abilities"),
    path("bestiary/take-back/", imports.undo_import, name="take-back-import"),
    path("bestiary/preview/", imports.preview, name="preview-monsters"),
    path("bestiary/preview/read/", imports.read_next_drafts, name="read-monsters"),
    path("bestiary/preview/finish/", imports.finish, name="finish-import"),
    path("bestiary/preview/<int:draft_id>/", imports.correct, name="correct-draft"),
    path("bestiary/preview/<int:draft_id>/settle/", imports.resolve_draft, name="settle-draft"),
]
