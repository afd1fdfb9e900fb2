"""The views of forms, on Django's FormView."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import generic

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.models import User
from campaigns.web.access import FORM, Who, allow, done, in_campaign, with_reader, with_writer
from campaigns.web.addresses import address
from campaigns.web.forms import Form, refuse
from campaigns.web.responses import Done, View, htmx, locked, once, once_when_checked, posted, user_of
from rebellion.errors import IllegalError

_FORM_PAGE = "web/form_page.html"  # the only one with fragments


class FormView(generic.FormView):  # type: ignore[type-arg]  # generic only in the stubs
    """A form outside any campaign. Its POST happens wholly or not at all, and once.

    `form_valid` saves and returns `Done`. An `IllegalError` that it raises is shown on the form.
    """

    who: Who = "account"
    template_name = _FORM_PAGE
    form_class: type[Any] = Form  # with no fields, it only asks for a confirmation
    form_kwargs: dict[str, Any] = {}
    title = ""
    intro = ""
    submit = "Save"
    remove = ""  # the label of a second button, which calls `discard`

    @classmethod
    def as_view(cls, **initkwargs: Any) -> View:
        return cls.protect(cast("View", super().as_view(**initkwargs)))

    @classmethod
    def protect(cls, view: View) -> View:
        return allow(cls.who, FORM)(once(view))

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.load(**kwargs)
        return cast("HttpResponse", super().dispatch(request, **kwargs))

    @property
    def user(self) -> User:
        return user_of(self.request)

    def load(self, *args: Any, **kwargs: Any) -> None:
        """Given the address's arguments, find what the form is about, and set the attributes that depend on it."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.discard() if "discard" in request.POST else self.process_form()

    def discard(self) -> HttpResponse:
        """A form with nothing to remove takes it for its main button."""
        return self.process_form()

    def process_form(self) -> HttpResponse:
        form = self.get_form()
        if not form.is_valid():
            return self.form_invalid(form)
        try:
            response = self.commit(form)
        except IllegalError as error:
            refuse(form, error)
            return self.form_invalid(form)
        if isinstance(form, Form) and form.changed_by_others:
            messages.warning(self.request, form.merge_notice())
        return response

    def commit(self, form: Any) -> HttpResponse:
        return self.form_valid(form)

    def get_form_kwargs(self) -> dict[str, Any]:
        initial = {"initial": self.get_initial()} if self.initial else {}
        return {"data": posted(self.request), **initial, **self.form_kwargs}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        words = {"title": self.title, "intro": self.intro, "submit": self.submit, "remove": self.remove}
        context = words | super().get_context_data(**kwargs)
        del context["view"]  # through it, a player's template could reach every secret
        return context

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        """Django would render it later, when the snapshot or the transaction is over."""
        template, details = self.get_template_names()[0], htmx(self.request)
        if details and template == _FORM_PAGE:
            template += "#dialog" if details.target == "dialog-body" else "#form"
        return render(self.request, template, context, **response_kwargs)


class SlowFormView(FormView):
    """For a form that is slow to check, such as one with a password. Only `form_valid` holds the lock.

    It must check again whatever others may have changed before the lock.
    """

    @classmethod
    def protect(cls, view: View) -> View:
        return allow(cls.who, FORM)(once_when_checked(view))

    def commit(self, form: Any) -> HttpResponse:
        return locked(self.request, partial(self.form_valid, form))


class CampaignFormView(FormView):
    """A form in a campaign. The whole of its POST is one write."""

    gm_only = False
    reader: CampaignReader  # the campaign as the request found it
    writer: CampaignWriter  # only in a POST

    @classmethod
    def protect(cls, view: View) -> View:
        return in_campaign(view, FORM, gm=cls.gm_only)

    def dispatch(self, request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponse:
        if request.method == "POST":
            return with_writer(request, campaign_id, partial(self._write, **kwargs), gm=self.gm_only)
        return with_reader(request, campaign_id, partial(self._answer, **kwargs), gm=self.gm_only)

    def _write(self, writer: CampaignWriter, **kwargs: Any) -> HttpResponse:
        self.writer = writer
        return self._answer(writer.reader, **kwargs)

    def _answer(self, reader: CampaignReader, **kwargs: Any) -> HttpResponse:
        self.reader = reader
        return super().dispatch(self.request, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(reader=self.reader, **kwargs)

    def done(self, page: str, message: str = "") -> HttpResponse:
        """Back to the page that the form was opened from, or else to the named one."""
        return done(self.request, page, message)

    def go_to(self, page: str, *args: object, message: str = "") -> HttpResponse:
        """Done, and on to the named page, wherever the form was opened."""
        return Done(self.request, address(self.reader, page, *args), message)


class GmFormView(CampaignFormView):
    gm_only = True


class ListItemView(GmFormView):
    """Adds an item to a list, or edits or removes the one that `load` has found as `old`."""

    old: Any = None
    add = "Save"  # the label of the button for a new item
    remove = "Remove"

    def choose_form(self, kinds: Mapping[str, type[Any]], kind: str, form_for: Callable[[Any], type[Any]]) -> None:
        """For a list with a form for each kind of item. A new item's `kind` comes from the address."""
        if not self.old and kind not in kinds:
            raise Http404
        self.form_class = form_for(self.old) if self.old else kinds[kind]
        self.title, self.intro = self.form_class.heading, self.form_class.hint

    def remove_item(self, reason: str) -> HttpResponse:
        raise NotImplementedError

    def discard(self) -> HttpResponse:
        """Of the form, only its reason has to be right."""
        if not self.old:
            return super().discard()
        form = self.get_form()
        if "reason" not in form.fields:
            return self.remove_item("")
        return self.form_invalid(form) if "reason" in form.errors else self.remove_item(form.cleaned_data["reason"])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | ({} if self.old else {"submit": self.add, "remove": ""})
