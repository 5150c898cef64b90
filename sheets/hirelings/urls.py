from django.urls import include, path

from sheets.hirelings import views

at_the_table = [
    path("sheets/new/hire/", views.hire, name="hire"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(at_the_table))]
