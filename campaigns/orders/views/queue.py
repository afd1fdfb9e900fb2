"""Queueing, changing and arranging orders."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns import models
from campaigns.core.reader import CampaignReader, OrderInfo
from campaigns.core.writer import CampaignWriter
from campaigns.orders import suggestions
from campaigns.orders.forms import GOAL_LABELS, CommentForm, OrderForm, SuggestionsForm
from campaigns.orders.picker import needs_form, picker_for
from campaigns.orders.readiness import set_ready
from campaigns.orders.selectors import opened_order
from campaigns.orders.services import (
    add_comment,
    last_weeks_orders,
    move_order,
    preview_before,
    queue_again,
    queue_order,
    require_changeable,
    require_own_order,
    set_repeats,
    set_strategists,
    withdraw_order,
    withdraw_rewound,
)
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    campaign_page,
    done,
    writer_of,
)
from campaigns.web.forms import refuse
from campaigns.web.responses import form_view, htmx, menu_view, posted
from rebellion.actions import Action, action_of, actions_in
from rebellion.errors import IllegalError
from rebellion.planning.picker import offer
from rebellion.words import counted, listed


def _order_or_404(campaign_id: int, order_id: int) -> models.Order:
    return get_object_or_404(models.Order, campaign=campaign_id, pk=order_id)


def _action_or_404(reader: CampaignReader, action_id: str) -> Action:
    if not (action := actions_in(reader.visible_sheet.options).get(action_id)):
        raise Http404
    return action


def _changeable(reader: CampaignReader, row: models.Order | None) -> OrderInfo | None:
    if not row:
        return None
    require_own_order(reader, row)
    return require_changeable(reader, row.pk)


def _wants_preview(request: HttpRequest) -> bool:
    return bool(htmx(request)) and request.method == "GET" and "preview" in request.GET


def _preview(request: HttpRequest, reader: CampaignReader, action: Action, row: models.Order | None) -> HttpResponse:
    """The figures under an open form. That the week has moved on is said there, and the form stays."""
    context: dict[str, object]
    try:
        context = {"form": OrderForm(request.GET, reader, action, _changeable(reader, row))}
    except IllegalError as error:
        context = {"too_late": error}
    return render(request, "orders/preview.html#figures", context)


@campaign_form()
def new_order(request: HttpRequest, reader: CampaignReader, action_id: str) -> HttpResponse:
    action = _action_or_404(reader, action_id)
    if _wants_preview(request):
        return _preview(request, reader, action, None)
    return _order_form(request, reader, action, None)


@campaign_form()
def edit_order(request: HttpRequest, reader: CampaignReader, order_id: int) -> HttpResponse:
    row = _order_or_404(reader.campaign.pk, order_id)
    action = action_of(reader.visible_sheet.options, row.action)
    if _wants_preview(request):
        return _preview(request, reader, action, row)
    if request.method == "POST" and reader.owns(row.author_id, row.signer) and row.status != models.Status.QUEUED:
        ended = "withdrawn" if row.status == models.Status.WITHDRAWN else "dealt with in the Activity phase"
        raise IllegalError(f"That order is no longer in the queue: it was {ended}.")
    if "discard" in request.POST:
        withdraw_order(writer_of(request), row)
        return done(request, "plan", f"{action.name} is withdrawn.")
    return _order_form(request, reader, action, row)


def _order_form(request: HttpRequest, reader: CampaignReader, action: Action, row: models.Order | None) -> HttpResponse:
    form = OrderForm(posted(request), reader, action, _changeable(reader, row))

    def save() -> HttpResponse:
        if reader.is_gm:
            form.offer_leave()  # seen only if the order is refused
        queued = queue_order(writer_of(request), form.order(), form.officer(), row)
        if form.cleaned_data.get("repeats"):
            set_repeats(writer_of(request), queued, repeats=True)
        return done(request, "plan", f"{action.name} is {'changed' if row else 'queued'}.")

    if form.offer.why_not and form.is_bound and not form.is_valid():
        form.add_error(None, form.offer.why_not)
    elif form.offer.why_not and not (row or form.is_bound or reader.is_gm):
        raise IllegalError(f"{action.name}: {form.offer.why_not}")
    text = f"{action.text} {action.price_note(reader.visible_sheet)}".strip()
    return form_view(
        request,
        form,
        save,
        reader=reader,
        title=action.name,
        intro=f"{text}\n{form.offer.why_not}" if reader.is_gm and not row else text,
        extra="orders/preview.html",
        submit="Save the order" if row else f"Queue {action.name}",
        remove="Withdraw it" if row else "",
    )


@campaign_button()
def arrange(request: HttpRequest, writer: CampaignWriter, order_id: int) -> HttpResponse:
    row, how = _order_or_404(writer.campaign.pk, order_id), request.POST.get("how")
    if how in ("up", "down"):
        move_order(writer, row, -1 if how == "up" else 1)
    elif how in ("name", "unname"):
        set_strategists(writer, row, named=how == "name")
    elif how in ("repeat", "once"):
        set_repeats(writer, row, repeats=how == "repeat")
    return done(request, "plan")


@campaign_form()
def comment(request: HttpRequest, reader: CampaignReader, order_id: int) -> HttpResponse:
    row, form = _order_or_404(reader.campaign.pk, order_id), CommentForm(posted(request))

    def save() -> HttpResponse:
        if row.status == models.Status.WITHDRAWN:
            raise IllegalError("That order was withdrawn, so nobody would see the comment.")
        add_comment(writer_of(request), row, form.cleaned_data["text"])
        return done(request, "plan")

    return form_view(
        request,
        form,
        save,
        reader=reader,
        title=f"Comment on {action_of(reader.visible_sheet.options, row.action).name}",
        submit="Comment",
    )


@campaign_page()
def pick(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    plan_preview = preview_before(reader)
    suggested = suggestions.suggest_orders(reader, "balanced")[:1]
    return menu_view(
        request,
        "orders/picker.html",
        reader=reader,
        title=f"Choose order {plan_preview.used + 1}" if plan_preview.free_slots else "Choose a standby order",
        picker=reader.cached("picker", lambda: picker_for(plan_preview)),
        suggestion=SuggestionsForm(None, reader.campaign.week, suggested, []),
        has_last_weeks=bool(plan_preview.free_slots) and last_weeks_orders(reader).exists(),
        is_standby=not plan_preview.free_slots,
    )


@campaign_button()
def add_order(request: HttpRequest, writer: CampaignWriter, action_id: str) -> HttpResponse:
    """From the picker, for an order with nothing to fill in."""
    action, reader = _action_or_404(writer.reader, action_id), writer.reader
    if request.POST.get("week") != str(reader.campaign.week):
        raise IllegalError(f"It is week {reader.campaign.week} now, so {action.name} was not queued. Choose again.")
    found = offer(preview_before(reader), action)
    ways = [way for way in found.ways if str(way.order.team or "") == request.POST.get("team", "")]
    if not ways:
        raise IllegalError(f"{action.name} was not queued. {found.why_not or 'That team is no longer free.'}")
    if needs_form(action):
        raise IllegalError(f"{action.name} needs its form filled in.")
    queue_order(writer, ways[0].order, reader.first_officer)
    return done(request, "plan", f"{action.name} is queued.")


@campaign_page()
def about_order(request: HttpRequest, reader: CampaignReader, order_id: int) -> HttpResponse:
    """It is loaded when the order is opened, so that the week page need not work it out for every order."""
    row, context = _order_or_404(reader.campaign.pk, order_id), opened_order(reader, order_id)
    if htmx(request):
        return render(request, "orders/about.html", {"reader": reader, **context})
    title = action_of(reader.visible_sheet.options, row.action).name
    return menu_view(request, "orders/about.html", reader=reader, title=title, **context)


@campaign_button()
def ready(request: HttpRequest, writer: CampaignWriter, member_id: int) -> HttpResponse:
    member = get_object_or_404(writer.campaign.memberships, pk=member_id)
    set_ready(writer, member.pk, ready=request.POST.get("ready") == "1")
    return done(request, "plan")


@campaign_button()
def clear_rewound(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    cleared = counted(withdraw_rewound(writer), "item")
    return done(request, "plan", f"Withdrew {cleared} from before the rewind.")


@campaign_form()
def suggest(request: HttpRequest, reader: CampaignReader, goal: str) -> HttpResponse:
    if goal not in GOAL_LABELS:
        raise Http404
    orders, restorations = suggestions.suggest_orders(reader, goal), suggestions.suggest_restorations(reader)
    form = SuggestionsForm(posted(request), reader.visible_sheet.week, orders, restorations)
    if form.is_valid():
        try:
            writer = writer_of(request)
            queued = {
                "order": len(suggestions.queue_suggestions(writer, form.result())),
                "restoration": len(suggestions.queue_restorations(writer, form.chosen_restorations())),
            }
            return done(request, "plan", f"Queued {listed(counted(n, noun) for noun, n in queued.items() if n)}.")
        except IllegalError as error:
            refuse(form, error)
    context = {"form": form, "goal": goal, "goals": GOAL_LABELS}
    return menu_view(request, "orders/suggestions.html", reader=reader, title="Suggested orders", **context)


@campaign_button()
def again(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    queued, left_out = queue_again(writer)
    for reason in dict.fromkeys(left_out):
        messages.warning(request, reason)
    return done(request, "plan", f"Queued {counted(queued, 'order')} again." if queued else "")
