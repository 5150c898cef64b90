from django.urls import path

from reference import views

urlpatterns = [
    path("", views.contents, name="rules"),
    path("<slug:chapter>/", views.chapter, name="rules-chapter"),
    path("spells/<slug:spell_list>/", views.spells, name="rules-spells"),
    path("excerpt/<rules>/", views.excerpt, name="rules-excerpt"),
]
