from django.urls import path

from adventures.tables import views

at_the_table = [
    path("tables/<int:table_id>/", views.random_table, name="random-table"),
    path("tables/<int:table_id>/roll/", views.roll, name="roll-on-table"),
]
