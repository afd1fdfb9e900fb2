"""The table's screen: a link for a TV or a shared window. It shows what players see, and has no controls."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.chronicle.stories import story_of
from campaigns.core import sheet_display
from campaigns.core.history import week_entries
from campaigns.core.reader import CampaignReader
from campaigns.orders.selectors import queue_context, settled_orders
from campaigns.week.results import latest_result, this_weeks_events
from campaigns.week.status import has_visibly_begun, rolling_order, status_line
from rebellion import week
from rebellion.week import PHASES

_FIGURES = ("supporters", "treasury", "notoriety")


def table_screen(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    sheet, entries = reader.visible_sheet, week_entries(reader, reader.campaign.week)
    has_begun, events = has_visibly_begun(reader), this_weeks_events(reader, entries)
    phase = PHASES.index(week.next_step(sheet, reader.visible_plan()).phase) if has_begun else -1
    opening = {change.figure: change.before for row in reversed(entries) for change in reversed(row.entry.changes)}
    context = {
        "reader": reader,
        "sheet": sheet,
        "vitals": sheet_display.vitals(sheet),
        "status": status_line(reader),
        "phases": [(name, "I" * (place + 1), place < phase, place == phase) for place, name in enumerate(PHASES)],
        "event": events[-1] if events else None,
        "result": latest_result(reader, entries),
        "story": None if has_begun else story_of(reader, sheet.week - 1),
        "settled": settled_orders(reader, entries),
        "order_cards": queue_context(reader)["order_cards"],
        "rolling": rolling_order(reader),
        "before": {
            name: opening[name] for name in _FIGURES if name in opening and opening[name] != getattr(sheet, name)
        },
    }
    return render(request, "week/table.html", context)
