from django.urls import include, path

from campaigns.exports import views

at_the_table = [
    path("", views.exports, name="exports"),
    path("campaign/", views.export_campaign, name="export-campaign"),
    path("log/", views.export_log, name="export-log"),
    path("import/", views.import_character, name="import-character"),
    path("<slug:sort>/<int:character_id>/", views.export_character, name="export-character"),
    path("<slug:sort>/<int:character_id>/move/", views.move_character, name="move-character"),
]

urlpatterns = [
    path("import/", views.import_campaign, name="import-campaign"),
    path("import/seat/", views.import_seat, name="import-seat"),
    path("import/progress/", views.import_progress, name="import-progress"),
    path("c/<int:campaign_id>/export/", include(at_the_table)),
]
