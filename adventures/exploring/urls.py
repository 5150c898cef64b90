from django.urls import path

from adventures.exploring import views

at_the_table = [
    path("time/rest/", views.rest, name="rest-a-turn"),
    path("time/missed-rest/", views.missed_rest, name="missed-rest"),
    path("time/search/", views.search, name="search-together"),
    path("wanderers/table/", views.choose_table, name="choose-wanderers"),
    path("rooms/<int:room_id>/wanderers/", views.take_from_room, name="wanderers-from-room"),
    path("wanderers/new/", views.call, name="call-wanderer"),
    path("wanderers/<int:wanderer_id>/edit/", views.edit, name="edit-wanderer"),
    path("wanderers/<int:wanderer_id>/speak/", views.speak, name="speak-to-wanderer"),
    path("wanderers/<int:wanderer_id>/fight/", views.fight, name="fight-wanderer"),
    path("wanderers/<int:wanderer_id>/evade/", views.evade, name="evade-wanderer"),
]
