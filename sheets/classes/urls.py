from django.urls import URLPattern, URLResolver, include, path

from sheets.views import traits

at_the_table: list[URLPattern | URLResolver] = [
    path("sheets/<int:creature_id>/traits/add/", traits.add_trait, name="add-trait"),
    path("traits/<int:trait_id>/edit/", traits.edit_trait, name="edit-trait"),
    path("traits/<int:trait_id>/drop/", traits.drop_trait, name="drop-trait"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(at_the_table))]
