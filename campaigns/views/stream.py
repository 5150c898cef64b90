"""The event stream that tells open pages to refresh."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaigns.live.hub import Listener
from campaigns.live.streams import SCOPE_KEY
from campaigns.web import seat


@require_GET
@never_cache
def stream(request: HttpRequest, campaign_id: int) -> HttpResponse:
    me = seat(request, campaign_id)
    if scope := request.META.get("asgi.scope"):
        scope[SCOPE_KEY] = Listener(campaign_id, me.pk, me.user_id, me.is_gm, me.revision)
    # Under a plain WSGI server this body is all there is, and the browser's retries are a poll.
    body = f"retry: 1000\ndata: {me.revision}\n\n"
    return HttpResponse(body, "text/event-stream", headers={"X-Accel-Buffering": "no"})
