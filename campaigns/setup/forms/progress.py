"""What was sent for each step of a game under way. It waits in the session until the campaign starts."""

from django.contrib.sessions.backends.base import SessionBase
from django.http import QueryDict

from campaigns.setup.forms.steps import STEPS, Entered

_KEY = "game_under_way"
_NOT_ANSWERS = ("csrfmiddlewaretoken", "once", "go", "keep", "add", "remove_row")
_UNSENT = {step: f"unsent-{step}" for step in STEPS}  # the field in which a later step carries its draft


class Progress:
    def __init__(self, session: SessionBase) -> None:
        self.session = session
        self.sent: dict[str, str] = session.get(_KEY, {})

    def data(self, step: str) -> QueryDict | None:
        return QueryDict(self.sent[step]) if step in self.sent else None

    def keep(self, step: str, data: QueryDict) -> None:
        """Even if it has faults, so that going back loses nothing."""
        answers = data.copy()
        for key in (*_NOT_ANSWERS, *_UNSENT.values()):
            answers.pop(key, None)
        self.session[_KEY] = self.sent = self.sent | {step: answers.urlencode()}

    def keep_unsent(self, data: QueryDict) -> None:
        """A step that was changed, and left by the browser's own buttons, comes along with a later one."""
        for step, key in _UNSENT.items():
            if key in data:
                self.keep(step, QueryDict(data.get(key)))

    def forget(self) -> None:
        self.session.pop(_KEY, None)

    def enter_until(self, wanted: str) -> tuple[str, Entered]:
        """The wanted step, or an earlier one that is not complete; and what the steps before it made."""
        entered = Entered()
        for name, step in STEPS.items():
            if name == wanted or not step(self.data(name), entered).enter():
                break
        return name, entered
