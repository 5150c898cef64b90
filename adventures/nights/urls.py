from django.urls import URLPattern, path

from adventures.nights import views

at_the_table: list[URLPattern] = [
    path("nights/", views.nights, name="nights"),
    path("nights/notes/", views.write_notes, name="write-campaign-notes"),
    path("nights/end/", views.end_night, name="end-night"),
    path("nights/<int:night_id>/draft/", views.write_draft, name="write-recap"),
    path("nights/<int:night_id>/publish/", views.publish, name="publish-recap"),
    path("nights/<int:night_id>/withdraw/", views.withdraw, name="withdraw-recap"),
    path("nights/<int:night_id>/edit/", views.edit_recap, name="edit-recap"),
]
