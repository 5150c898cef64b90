from django.urls import include, path

from sheets.pictures import views

one_sheet = [
    path("picture/", views.choose, name="choose-picture"),
    path("picture/icon/", views.set_icon, name="set-icon"),
    path("picture/upload/", views.upload, name="upload-portrait"),
    path("portrait/", views.portrait, name="portrait"),
]

urlpatterns = [path("c/<int:campaign_id>/sheets/<int:creature_id>/", include(one_sheet))]
