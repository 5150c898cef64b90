from django.urls import URLPattern, URLResolver, include, path

from spellbooks.own_spells import views

one_spell = [
    path("", views.one, name="listed-spell"),
    path("copy/", views.copy, name="copy-listed-spell"),
    path("edit/", views.edit, name="edit-listed-spell"),
    path("hide/", views.hide, name="hide-listed-spell"),
    path("reset/", views.reset, name="reset-listed-spell"),
    path("remove/", views.remove, name="remove-listed-spell"),
    path("uses/<int:use_number>/", views.edit_use, name="edit-spell-use"),
    path("uses/<int:use_number>/drop/", views.drop_use, name="drop-spell-use"),
]

one_list = [
    path("meant/", views.meant, name="spell-meant"),
    path("add/", views.add, name="add-listed-spell"),
    path("<slug:misfortune>/<int:place>/", views.edit_misfortune, name="edit-misfortune"),
    path("<slug:misfortune>/<int:place>/reset/", views.reset_misfortune, name="reset-misfortune"),
]

spell_list: list[URLPattern | URLResolver] = [
    path("", views.spells, name="spell-list"),
    path("preview/", views.preview, name="preview-spell"),
    path("spells/<slug:spell_key>/", include(one_spell)),
    path("lists/<slug:list_key>/", include(one_list)),
]

urlpatterns = [path("c/<int:campaign_id>/spell-list/", include(spell_list))]
