"""The three ways to start a campaign."""

import threading
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.export import checking
from campaigns.export.importing import import_campaign
from campaigns.export.schema import Archive
from campaigns.models import Campaign
from campaigns.setup.forms.progress import Progress
from campaigns.setup.forms.starting import GameFileForm, NewCampaignForm, RuleBreaches
from campaigns.setup.forms.steps import STEPS, Entered, published_notice
from campaigns.setup.services import MAX_CAMPAIGNS, may_start_campaign, move_in, start_campaign
from campaigns.web.access import FORM, allow
from campaigns.web.responses import Done, locked, once, posted, user_of
from campaigns.web.views import FormView, SlowFormView
from rebellion.errors import MalformedError
from rebellion.gamefile.reader import GameFile
from rebellion.gamefile.replay import RefusedError
from rebellion.sheet import limits

_ONE_FILE_AT_A_TIME = threading.Lock()  # each may take most of a small server's memory


def _has_room(request: HttpRequest) -> bool:
    return may_start_campaign(user_of(request), lock=request.method == "POST")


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


class New(FormView):
    form_class = NewCampaignForm
    template_name = "setup/new.html"
    title = "A new rebellion"

    def dispatch(self, request: HttpRequest) -> HttpResponse:
        return super().dispatch(request) if _has_room(request) else _full(request)

    def form_valid(self, form: NewCampaignForm) -> HttpResponse:
        return _ready(self.request, start_campaign(self.user, form.result(), form.cleaned_data["preset"]))


def _step_url(name: str) -> str:
    return reverse("start-figures", query={} if name == next(iter(STEPS)) else {"step": name})


@allow("account", FORM)
@once
def from_figures(request: HttpRequest) -> HttpResponse:
    """One step. A button named `go` leads back to an earlier one, and any other leads on."""
    if not _has_room(request):
        return _full(request)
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


class FromFile(SlowFormView):
    """The file is read and checked before the write lock is taken."""

    form_class = GameFileForm
    template_name = "setup/file.html"
    title = "From a file"

    def dispatch(self, request: HttpRequest) -> HttpResponse:
        return super().dispatch(request) if may_start_campaign(self.user) else _full(request)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with _ONE_FILE_AT_A_TIME, suppress(MemoryError):
            return self.process_form()
        # Outside the block, the memory is free again. A refusal rolls back all that was saved.
        message = "The server has too little memory for this file. Its host can import an export from the command line."
        return Done(request, request.path, message, refused=True)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"files": self.request.FILES or None}

    def commit(self, form: GameFileForm) -> HttpResponse:
        # Taken out of the form, which can outlive the request, so that the memory is free for the next upload.
        file = form.cleaned_data.pop("file")
        if (
            not isinstance(file, Archive)
            and not (warning := RuleBreaches(file.breaches, self.request.POST)).is_accepted
        ):
            self.extra_context = {"warning": warning, "carried": form.signed_content()}
            return self.form_invalid(form)
        try:
            return locked(self.request, partial(self._start, file))
        except RefusedError as error:
            form.refuse(error)
        except MalformedError as error:
            form.add_error("file", str(error))
        return self.form_invalid(form)

    def _start(self, file: Archive | GameFile) -> Done:
        if not _has_room(self.request):
            return _full(self.request)
        if isinstance(file, Archive):
            return _import_archive(self.request, file)
        return _ready(self.request, move_in(self.user, file.sheet, file.preset, file.weeks))
