from django.urls import path

from adventures.tables import views

at_the_table = [
    path("tables/<int:table_id>/", views.random_table, name="random-table"),
    path("tables/<int:table_id>/roll/", views.roll, name="roll-on-table"),
    path("tables/<int:table_id>/edit/", views.edit, name="edit-table"),
    path("tables/<int:table_id>/remove/", views.remove, name="remove-table"),
    path("tables/<int:table_id>/wandering/", views.use_for_wanderers, name="use-for-wanderers"),
    path("adventures/<int:adventure_id>/tables/new/", views.add, name="add-table"),
]
