"""Who may open what: outsiders get 404, and members who are not allowed get 403."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.core.reader import (
    CampaignReader,
    MembershipInfo,
    current_poll_version,
    read_campaign,
    read_shared_campaign,
)
from campaigns.core.writer import CampaignWriter
from campaigns.models import Campaign, Membership
from campaigns.web import hand_overs
from campaigns.web.responses import (
    Done,
    View,
    answering_repeats,
    holds_input,
    keep_if_done,
    keep_input,
    sent_form,
    user_of,
)
from campaigns.write import write_campaign
from rebellion.errors import IllegalError
from rebellion.sheet.state import M

PAGE, FORM, BUTTON = ("GET", "HEAD"), ("GET", "HEAD", "POST"), ("POST",)


def in_campaign(methods: tuple[str, ...], *, gm: bool = False, hand_over: bool = False) -> Callable[[View], View]:
    """In place of `campaign_id`, a button's view is given the writer, and any other view the reader.

    The view of a `hand_over` is given a guest's reader, unless a GM asks for their own copy with `?copy=gm`.
    """

    def decorate(view: View) -> View:
        def read(request: HttpRequest, campaign_id: int, kwargs: dict[str, Any]) -> HttpResponse:
            if not gm and _is_up_to_date(request, campaign_id):
                return HttpResponse(status=204)
            with read_campaign(campaign_id, user_of(request)) as own:
                reader = own
                if "as" in request.GET:
                    reader = own.as_player(_previewed(request, own))
                elif hand_over and not (own.is_gm and hand_overs.wants_gms_copy(request)):
                    hand_overs.mark(request, own)
                    reader = own.as_player()
                if gm:
                    reader.require_gm()
                return _answer_poll(request, reader) or view(request, reader, **kwargs)

        def write(request: HttpRequest, campaign_id: int, kwargs: dict[str, Any]) -> HttpResponse:
            form = sent_form(request, _way_back(request, campaign_id))
            with write_campaign(campaign_id, user_of(request), form) as writer:
                if "as" in request.GET:
                    _previewed(request, writer.reader)
                    raise IllegalError("This is a player’s view, in which nothing can be changed.")
                if gm:
                    writer.require_gm()
                cast("_WriteRequest", request).writer = writer
                response = view(request, writer if methods == BUTTON else writer.reader, **kwargs)
                writer.next_url = keep_if_done(response)
                return response

        @wraps(view)
        def wrapper(request: HttpRequest, /, campaign_id: int, **kwargs: Any) -> HttpResponse:
            if "as" in request.GET:
                hand_overs.mark(request)
            try:
                return (write if request.method == "POST" else read)(request, campaign_id, kwargs)
            except (Membership.DoesNotExist, Http404, PermissionDenied, IllegalError) as error:
                if methods == FORM and holds_input(request):
                    return _refuse_form(request, campaign_id, error)
                if isinstance(error, IllegalError):
                    return Done(request, _way_back(request, campaign_id), str(error), refused=True)
                if isinstance(error, Membership.DoesNotExist):
                    raise Http404 from None
                raise

        return login_required(require_http_methods(methods)(answering_repeats(wrapper)))

    return decorate


def for_guests(view: View, link: str = "share_token") -> View:
    """In place of a link's token, the view is given a guest's reader, whoever is logged in."""

    @require_safe
    @wraps(view)
    def wrapper(request: HttpRequest, /, **kwargs: Any) -> HttpResponse:
        try:
            with read_shared_campaign(kwargs.pop(link), link) as reader:
                response = _answer_poll(request, reader) or view(request, reader, **kwargs)
        except Campaign.DoesNotExist:
            raise Http404 from None
        response.headers["X-Robots-Tag"] = "noindex"
        return response

    return wrapper


class _WriteRequest(HttpRequest):
    writer: CampaignWriter


def writer_of(request: HttpRequest) -> CampaignWriter:
    """For a form's view, while it handles a POST."""
    return cast("_WriteRequest", request).writer


def _is_up_to_date(request: HttpRequest, campaign_id: int) -> bool:
    """Most requests are polls with nothing new, and those need no reader."""
    shown = request.headers.get("Rookery-Revision")
    return bool(shown) and "as" not in request.GET and shown == current_poll_version(campaign_id, user_of(request))


def _answer_poll(request: HttpRequest, reader: CampaignReader) -> HttpResponse | None:
    """The empty answer to a poll from a page that is up to date."""
    return HttpResponse(status=204) if request.headers.get("Rookery-Revision") == reader.poll_version else None


def _refuse_form(request: HttpRequest, campaign_id: int, error: Exception) -> HttpResponse:
    back = _way_back(request, campaign_id)
    if isinstance(error, IllegalError):
        return keep_input(request, str(error), back)
    if isinstance(error, PermissionDenied):
        return keep_input(request, str(error) or "You may not do that now.", back, 403)
    # One answer for all that is missing, so that it tells nobody what is hidden or whose it is.
    why = "What this form was for is no longer there: it was deleted, removed or rewound while you had the form open."
    return keep_input(request, why, back, 404)


def _way_back(request: HttpRequest, campaign_id: int) -> str:
    return _came_from(request) or reverse("week", args=[campaign_id])


def _previewed(request: HttpRequest, reader: CampaignReader) -> MembershipInfo:
    """`?as=MEMBERSHIP` shows a GM what that player gets."""
    reader.require_gm()
    for membership in reader.memberships:
        if str(membership.pk) == request.GET["as"]:
            return membership
    raise Http404


def done(request: HttpRequest, page: str, message: str = "") -> Done:
    """Back to the page that a button was on, or else to the campaign's named page."""
    return Done(request, _came_from(request) or reverse(page, args=[writer_of(request).campaign.pk]), message)


def _came_from(request: HttpRequest) -> str:
    url = request.POST.get("next", "")
    return url if url.isprintable() and url_has_allowed_host_and_scheme(url, None) else ""


def roster_entry_or_404(reader: CampaignReader, kind: type[M], number: int) -> M:
    member = reader.visible_sheet.find(kind, number)
    if not member:
        raise Http404
    return member
