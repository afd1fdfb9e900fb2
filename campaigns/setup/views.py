"""The three ways to start a campaign."""

import threading
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.export import checking
from campaigns.export.importing import import_campaign
from campaigns.export.schema import Archive
from campaigns.models import Campaign
from campaigns.setup.forms import GameFileForm, NewCampaignForm, RuleBreaches
from campaigns.setup.progress import Progress
from campaigns.setup.services import MAX_CAMPAIGNS, may_start_campaign, move_in, start_campaign
from campaigns.setup.steps import STEPS, Entered, published_notice
from campaigns.web.access import FORM, allow
from campaigns.web.responses import Done, View, form_view, locked, once, once_when_checked, posted, user_of
from rebellion.errors import MalformedError
from rebellion.gamefile.reader import GameFile
from rebellion.gamefile.replay import RefusedError
from rebellion.sheet import limits

_ONE_FILE_AT_A_TIME = threading.Lock()  # each may take most of a small server's memory


def _start_view(view: View) -> View:
    return allow("account", FORM)(once(_within_limit(view)))


def _within_limit(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponse:
        return view(request) if may_start_campaign(user_of(request), lock=request.method == "POST") else _full(request)

    return wrapper


def _full(request: HttpRequest) -> Done:
    message = f"An account can run {MAX_CAMPAIGNS} campaigns. A deleted one counts until it is purged."
    return Done(request, reverse("home"), message, refused=True)


def _ready(request: HttpRequest, campaign: Campaign) -> Done:
    return Done(request, campaign.get_absolute_url(), "The campaign is ready. Its invite link is under Settings.")


def _import_archive(request: HttpRequest, archive: Archive) -> Done:
    campaign = import_campaign(archive, user_of(request))
    if notice := checking.notice(campaign):
        messages.warning(request, notice)
    message = (
        "The campaign is imported. Send the invite link under Settings, and the players claim their officers again."
    )
    return Done(request, campaign.get_absolute_url(), message)


def _start_game(request: HttpRequest, file: GameFile) -> Done:
    return _ready(request, move_in(user_of(request), file.sheet, file.preset, file.weeks))


@_start_view
def new(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))

    def save() -> HttpResponse:
        return _ready(request, start_campaign(user_of(request), form.result(), form.cleaned_data["preset"]))

    return form_view(request, form, save, "setup/new.html", title="A new rebellion")


def _step_url(name: str) -> str:
    return reverse("start-figures", query={} if name == next(iter(STEPS)) else {"step": name})


@_start_view
def from_figures(request: HttpRequest) -> HttpResponse:
    """One step. A button named `go` leads back to an earlier one, and any other leads on."""
    names, progress, data = list(STEPS), Progress(request.session), posted(request)
    name = request.GET.get("step", "")
    name = name if name in STEPS else names[0]
    earlier, later = names[: names.index(name)], names[names.index(name) + 1 :]
    if "discard" in request.POST:
        progress.forget()
        return Done(request, _step_url(names[0]), "Every step is blank again.")
    progress.keep_unsent(request.POST)
    reached, entered = progress.enter_until(name)
    back = reached if reached != name else request.POST.get("go", "")
    if back in earlier:
        if data is None:
            return redirect(_step_url(back))
        progress.keep(name, data)
        if back != request.POST.get("go"):
            messages.warning(request, "This step needs another look first.")
        return Done(request, _step_url(back))

    step = STEPS[name](progress.data(name) if data is None else data, entered)
    context: dict[str, Any] = {
        "title": "A game under way",
        "step": step,
        "action": _step_url(name),
        "earlier": {key: STEPS[key].heading for key in earlier},
        "previous": earlier[-1] if earlier else "",
        "later": [STEPS[key].heading for key in later],
        "is_begun": bool(progress.sent),
    }
    if not step.rows_edited:
        if step.enter() and data is not None:
            if later:
                progress.keep(name, data)
                return Done(request, _step_url(later[0]))
            context["warning"] = warning = RuleBreaches(limits.breaches(entered.sheet), data)
            if warning.is_accepted:
                return _finish(request, entered, progress)
        context["error_count"] = step.error_count()
    return render(request, f"setup/steps/{name}.html", context)


def _finish(request: HttpRequest, entered: Entered, progress: Progress) -> Done:
    if notice := published_notice(entered.sheet):
        messages.info(request, notice)
    happened = [entry.id for entry in entered.happened]
    campaign = move_in(user_of(request), entered.sheet, entered.preset, book=entered.book, happened=happened)
    progress.forget()
    return _ready(request, campaign)


@allow("account", FORM)
@once_when_checked
def from_file(request: HttpRequest) -> HttpResponse:
    """The file is read and checked before the write lock is taken."""
    if not may_start_campaign(user_of(request)):
        return _full(request)
    if request.method != "POST":
        return _from_file(request)
    with _ONE_FILE_AT_A_TIME, suppress(MemoryError):
        return _from_file(request)
    # Outside the block, the memory is free again. A refusal rolls back all that was saved.
    message = "The server has too little memory for this file. Its host can import an export from the command line."
    return Done(request, request.path, message, refused=True)


def _save(request: HttpRequest, view: View) -> HttpResponse:
    return locked(request, lambda: _within_limit(view)(request))()


def _from_file(request: HttpRequest) -> HttpResponse:
    form = GameFileForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"title": "From a file", "form": form}
    # Taken out of the form, which can outlive the request, so that the memory is free for the next upload.
    file = form.cleaned_data.pop("file") if form.is_valid() else None
    if isinstance(file, Archive):
        try:
            return _save(request, lambda _: _import_archive(request, file))
        except MalformedError as error:
            form.add_error("file", str(error))
    elif file:
        warning = RuleBreaches(file.breaches, request.POST)
        if warning.is_accepted:
            try:
                return _save(request, lambda _: _start_game(request, file))
            except RefusedError as error:
                form.refuse(error)
        else:
            context |= {"warning": warning, "carried": form.signed_content()}
    return render(request, "setup/file.html", context)
