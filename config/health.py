"""Whether a proxy should send people to this server."""

import logging

from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.backups.schema import is_newer
from campaigns.system import key_check

NO_DATABASE = "The database isn't answering."
OUTDATED = "A newer Wardrum has migrated the database. Upgrade this server."
OTHER_KEY = "The database now goes with another secret key. Restart this server with that key."

logger = logging.getLogger("wardrum.health")


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    if problem := _problem():
        logger.error(problem)
        return HttpResponse(f"{problem}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def _problem() -> str:
    try:
        if is_newer(connection):
            return OUTDATED
        return OTHER_KEY if key_check.has_changed() else ""
    except Error:
        return NO_DATABASE
