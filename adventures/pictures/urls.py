from django.urls import URLPattern, path

from adventures.pictures import views

at_the_table: list[URLPattern] = [
    path("adventures/<int:adventure_id>/pictures/", views.pictures, name="pictures"),
    path("adventures/<int:adventure_id>/pictures/add/", views.upload, name="upload-pictures"),
    path("pictures/<int:picture_id>/", views.picture, name="picture"),
    path("pictures/<int:picture_id>/rename/", views.rename, name="rename-picture"),
    path("pictures/<int:picture_id>/remove/", views.remove, name="remove-picture"),
    path("pictures/<int:picture_id>/map/", views.set_map, name="set-map"),
    path("pictures/<int:picture_id>/show/", views.show_picture, name="show-picture"),
    path("rooms/<int:room_id>/show/", views.show_text, name="show-text"),
    path("showing/<int:showing_id>/picture/", views.shown_picture, name="shown-picture"),
    path("showing/<int:showing_id>/take-down/", views.take_down, name="take-down"),
    path("showing/<int:showing_id>/put-away/", views.put_away, name="put-away"),
]
