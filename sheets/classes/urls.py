from django.urls import URLPattern, URLResolver, include, path

from sheets.classes import views
from sheets.views import creation, creation_steps, traits

one_sheet = [
    path("ancestry/", creation_steps.choose_ancestry, name="choose-ancestry"),
    path("reroll/", creation_steps.reroll, name="reroll-score"),
    path("class/", creation_steps.choose_class, name="choose-class"),
    path("kit/", creation_steps.buy_kit, name="buy-kit"),
    path("shop-instead/", creation_steps.shop_instead, name="shop-instead"),
    path("details/", creation_steps.set_details, name="set-details"),
    path("skip-step/", creation_steps.skip, name="skip-step"),
    path("roll-the-rest/", creation_steps.roll_the_rest, name="roll-the-rest"),
    path("traits/add/", traits.add_trait, name="add-trait"),
]

one_class_or_ancestry = [
    path("", views.one, name="class"),
    path("copy/", views.copy, name="copy-class"),
    path("edit/", views.edit, name="edit-class"),
    path("hide/", views.hide, name="hide-class"),
    path("reset/", views.reset, name="reset-class"),
    path("remove/", views.remove, name="remove-class"),
]

at_the_table: list[URLPattern | URLResolver] = [
    path("classes/", views.classes, name="classes"),
    path("classes/new-ancestry/", views.new_ancestry, name="new-ancestry"),
    path("classes/<slug:which>/<slug:class_key>/", include(one_class_or_ancestry)),
    path("sheets/new/any/", creation.roll_one, name="roll-me-one"),
    path("sheets/<int:creature_id>/", include(one_sheet)),
    path("traits/<int:trait_id>/edit/", traits.edit_trait, name="edit-trait"),
    path("traits/<int:trait_id>/drop/", traits.drop_trait, name="drop-trait"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(at_the_table))]
