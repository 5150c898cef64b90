from django.urls import URLPattern, URLResolver, include, path

from adventures.exploring import urls as exploring
from adventures.importing import urls as importing
from adventures.nights import urls as nights
from adventures.pictures import urls as pictures
from adventures.tables import urls as tables
from adventures.treasure import urls as treasure
from adventures.views import hazards, rooms, table

at_the_table: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("arrive/", table.arrive, name="arrive"),
    path("adventure/", rooms.adventure, name="adventure"),
    path("rooms/<int:room_id>/", rooms.room, name="room"),
    path("rooms/<int:room_id>/enter/", rooms.enter, name="enter-room"),
    path("rooms/<int:room_id>/fight/", rooms.fight, name="fight-room"),
    path("rooms/<int:room_id>/restock/", rooms.restock, name="restock-room"),
    path("adventures/<int:adventure_id>/search/", rooms.find, name="search-adventure"),
    path("hazard/", hazards.hazard, name="hazard"),
    *exploring.at_the_table,
    *importing.at_the_table,
    *nights.at_the_table,
    *pictures.at_the_table,
    *tables.at_the_table,
    *treasure.at_the_table,
]

urlpatterns = [path("c/<int:campaign_id>/", include(at_the_table))]
