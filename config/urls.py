from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from config.health import health
from config.remembered_routes import RememberedRoutes

routes: list[URLPattern | URLResolver] = [
    path("", include("campaigns.urls")),
    path("", include("campaigns.exports.urls")),
    path("", include("sheets.urls")),
    path("", include("spellbooks.urls")),
    path("", include("spellbooks.own_spells.urls")),
    path("", include("sheets.barbarians.urls")),
    path("", include("sheets.classes.urls")),
    path("", include("sheets.hirelings.urls")),
    path("", include("sheets.pictures.urls")),
    path("", include("sheets.shop.urls")),
    path("", include("encounters.urls")),
    path("", include("adventures.urls")),
    path("", include("gamebooks.urls")),
    path("rules/", include("reference.urls")),
    path("health/", health, name="health"),
    path("admin/", admin.site.urls),
]
urlpatterns = [RememberedRoutes(routes)]

handler400 = "config.errors.bad_request"
handler403 = "campaigns.views.errors.forbidden"
handler404 = "campaigns.views.errors.not_found"
handler500 = "config.errors.server_error"
