from django.urls import include, path

from sheets.barbarians.views import editing, pages, playing

one_barbarian = [
    path("", pages.story, name="barbarian"),
    path("gear/", pages.gear, name="barbarian-gear"),
    path("choose/", playing.choose, name="choose"),
    path("set/<slug:meter>/", playing.correct, name="set-token"),
    path("face/", playing.face, name="face-danger"),
    path("rate/", playing.rate, name="rate-danger"),
    path("find/", playing.find, name="find-gear"),
    path("loot/", playing.loot, name="name-loot"),
    path("edit/", editing.describe, name="edit-barbarian"),
    path("notes/write/", editing.write_notes, name="write-barbarian-notes"),
    path("retire/", editing.retire, name="retire-barbarian"),
]

urlpatterns = [
    path("c/<int:campaign_id>/barbarians/new/", editing.new, name="new-barbarian"),
    path("c/<int:campaign_id>/barbarians/<int:barbarian_id>/", include(one_barbarian)),
]
