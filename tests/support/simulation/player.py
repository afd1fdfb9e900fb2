"""A player who comes only when a message asks, and is silent in some weeks."""

from datetime import timedelta

from tests.support.simulation.people import Person

SILENCE = 0.15  # the chance that a player is silent in a week
_MOST_PRESSES = 30


class Player(Person):
    def __init__(self, group, user, name):
        super().__init__(group.table, user, name)
        self.group, self.random = group, group.random
        self._silent_in, self._owes_answer = {}, False

    def receive(self, message):
        """A silent player leaves the week to its deadline. If there is none, they come late."""
        if not (message.asks or (message.moves_deadline and self._owes_answer)):
            return
        self._owes_answer = True
        is_silent = self._silent_in.setdefault(self.group.week, self.random.random() < SILENCE)
        if is_silent and (self.group.style.deadline == "repeating" or message.names_deadline):
            return
        hours = self.random.uniform(96, 240) if is_silent else self.random.uniform(0.2, 36)
        self.comes_at = self.comes_at or self.group.clock.now + timedelta(hours=hours)

    def visit(self):
        self._owes_answer = False
        done, has_ordered, week = [], False, self.group.week
        for _ in range(_MOST_PRESSES):
            page = self.open()
            if answers := page.answers():
                button = self.random.choice(answers)
                self.press(button, bonus="5")
            elif not (button := page.button("I’m ready")):
                break
            elif not has_ordered and self.random.random() < 0.4:
                has_ordered = True
                self._give_order()
                continue
            else:
                self.press(button)
            done.append(button.label.strip()[:20])
            self.group.count_weeks()
            if self.group.week != week:
                break  # they leave the next week until its message comes
        self.group.note(f"{self.name} visits: {', '.join(done) or 'nothing to do'}")

    def _give_order(self):
        offered = [each for each in self.open("orders/new/").buttons if each.action.endswith("/add/")]
        if offered and self.random.random() < 0.7:
            self.press(self.random.choice(offered))
        else:
            self.send_form("orders/new/recruit_supporters/")
