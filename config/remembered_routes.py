"""Django tries routes one by one, and a table asks for the same few of hundreds all night."""

from functools import lru_cache

from django.urls import ResolverMatch, URLPattern, URLResolver
from django.urls.resolvers import RoutePattern

MOST_PATHS = 2048
# Anyone can send a longer one, which would only take up room.
LONGEST_PATH = 100


class RememberedRoutes(URLResolver):
    """Like `path("", include(routes))`, but it keeps where the latest paths led."""

    def __init__(self, routes: list[URLPattern | URLResolver]) -> None:
        super().__init__(RoutePattern(""), routes)
        self._remembered = lru_cache(MOST_PATHS)(self._find)

    def resolve(self, path: str) -> ResolverMatch:
        return self._remembered(path) if len(path) <= LONGEST_PATH else self._find(path)

    def _find(self, path: str) -> ResolverMatch:
        match = super().resolve(path)
        match.tried = None  # Every route before it, which only a debug page would list.
        return match
