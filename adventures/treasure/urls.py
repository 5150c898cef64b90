from django.urls import path

from adventures.treasure import town, views

HOARD = "rooms/<int:room_id>/hoards/<int:hoard_place>/"

at_the_table = [
    path("town/", town.town, name="town"),
    path("town/share/", town.share_haul, name="share-haul"),
    path(f"{HOARD}take/", views.take_hoard, name="take-hoard"),
    path(f"{HOARD}correct/", views.correct_hoard, name="correct-hoard"),
    path(f"{HOARD}cross-off/", views.cross_off_hoard, name="cross-off-hoard"),
    path(f"{HOARD}restock/", views.restock_hoard, name="restock-hoard"),
    path("loot/<int:fight_id>/", views.take_loot, name="take-loot"),
    path("magic-items/<int:item_id>/name/", views.name_magic_item, name="name-magic-item"),
]
