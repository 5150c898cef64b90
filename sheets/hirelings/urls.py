from django.urls import include, path

from sheets.hirelings import views

at_the_table = [
    path("sheets/new/hire/", views.hire, name="hire"),
    path("sheets/new/hirelings/", views.roll, name="roll-hirelings"),
    path("sheets/<int:creature_id>/terms/", views.edit_terms, name="edit-terms"),
    path("sheets/<int:creature_id>/wages/", views.pay_hireling, name="pay-hireling"),
    path("sheets/<int:creature_id>/hirelings/wages/", views.pay_staff, name="pay-staff"),
    path("wages/", views.pay_everyone, name="pay-everyone"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(at_the_table))]
