"""Choosing, uploading and serving a creature's picture."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.cache import get_conditional_response, patch_cache_control, set_response_etag
from django.views.decorators.http import require_POST, require_safe

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Page, clean, fetch, tap
from campaigns.web.access import seat, signed_in
from campaigns.web.fragments import fragment
from campaigns.web.htmx import HtmxRequest
from campaigns.web.taps import perform, refuse
from rules.refusal import Refusal
from sheets import access
from sheets.models import Creature, Portrait
from sheets.pictures import actions, portraits
from sheets.pictures.forms import IconForm


@fragment()
def choose(me: Member, query: QueryDict, creature_id: int) -> Page:
    creature = access.my_creature(me, creature_id)
    context = {
        "creature_id": creature.pk,
        "name": creature.name,
        "kind": creature.kind,
        "icon": creature.icon,
        "has_chosen": bool(creature.icon or creature.portrait_id),
    }
    return Page("sheets/pictures/dialog.html", context)


@tap()
def set_icon(act: Act, data: QueryDict, creature_id: int) -> None:
    actions.set_picture(act, access.my_creature(act.me, creature_id), **clean(IconForm(data)))


@require_POST
def upload(request: HtmxRequest, campaign_id: int, creature_id: int) -> HttpResponse:
    """Not a plain `@tap`, since the file is read before the write lock is taken."""
    me = seat(request, campaign_id)
    access.my_creature(me, creature_id)
    try:
        if "portrait" not in request.FILES:
            raise Refusal("Choose a picture to upload.")
        portrait = portraits.store(request.FILES["portrait"], signed_in(request))  # type: ignore[arg-type]

        def show_it(act: Act) -> None:
            actions.set_picture(act, access.my_creature(me, creature_id), portrait=portrait)

        return perform(request, me, show_it, None)
    except Refusal as refusal:
        return refuse(request, refusal)


@require_safe
def portrait(request: HttpRequest, campaign_id: int, creature_id: int) -> HttpResponse:
    """It is asked for by its creature, so whoever may not see that may not see this."""
    creature = fetch(seat(request, campaign_id), Creature.objects.all(), creature_id)
    return serve(request, creature.portrait_id)


def serve(request: HttpRequest, portrait_id: int | None) -> HttpResponse:
    if portrait_id is None:
        raise Http404("That has no portrait.")
    size = "thumbnail" if "small" in request.GET else "image"
    content = Portrait.objects.values_list(size, flat=True).get(pk=portrait_id)
    response = HttpResponse(content, content_type="image/webp")
    patch_cache_control(response, private=True, no_cache=True)
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response
