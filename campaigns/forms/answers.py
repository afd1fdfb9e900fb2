"""The answer to a step's question: rolled here, typed in from the table, or chosen."""

import re
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.forms.fields import WholeField
from campaigns.services.rules import DICE
from rebellion.dice import Dice
from rebellion.limits import MAX_DC, MAX_MODIFIER
from rebellion.questions import Answer, Check, Choice, Pick, Question, Roll, Skill
from rebellion.standing_answers import roll_skill
from rebellion.tables import by_chance
from rebellion.words import plain


class DiceField(forms.CharField):
    """The faces, as "3 4" or "3+4", or their sum."""

    width = "half"

    def __init__(self, dice: Dice, *, required: bool = True) -> None:
        self.dice = dice
        super().__init__(required=required, max_length=500, error_messages={"required": "Type what the dice show."})

    def clean(self, value: Any) -> Answer | None:
        dice = self.dice
        if not super().clean(value):
            return None
        parts = [part for part in re.split(r"[\s,+;&]+", plain(super().clean(value))) if part]
        if not parts or not all(re.fullmatch(r"[0-9]+", part) for part in parts):
            raise forms.ValidationError("Type what the dice show, as whole numbers.")
        faces = tuple(100 if dice.sides == 100 and part in ("00", "000") else int(part) for part in parts)
        if len(faces) == dice.count:
            if not all(1 <= face <= dice.sides for face in faces):
                raise forms.ValidationError(f"A d{dice.sides} shows 1 to {dice.sides}.")
            return Answer(faces, typed=True)
        if len(faces) > 1:
            raise forms.ValidationError(
                "Type one number." if dice.count == 1 else f"Type {dice.count} faces, or their sum."
            )
        if not dice.count <= faces[0] <= dice.most:
            raise forms.ValidationError(f"{dice.count}d{dice.sides} comes to {dice.count} to {dice.most}.")
        return Answer(total=faces[0], typed=True)


class AnswerForm(Form):
    """`how` says which button was pressed, and so which field counts."""

    def __init__(self, data: Any, question: Question | None) -> None:
        super().__init__(data)
        self.question = question
        self.how = data.get("how", "") if data else ""
        if isinstance(question, Roll | Check) and self.how == "typed":
            self.fields["dice"] = DiceField(question.dice)
        elif isinstance(question, Skill) and self.how == "typed":
            self.fields["total"] = WholeField(-MAX_MODIFIER, MAX_DC)
        elif isinstance(question, Skill) and self.how == "roll":
            self.fields["bonus"] = WholeField(-MAX_MODIFIER, MAX_MODIFIER)

    def answer(self) -> Answer | None:
        question, data = self.question, self.cleaned_data
        if "dice" in data:
            typed: Answer = data["dice"]
            return typed
        if "total" in data:
            return Answer(total=data["total"], typed=True)
        if isinstance(question, Skill):
            return Answer() if self.how == "decline" else roll_skill(question, DICE, data.get("bonus"))
        if isinstance(question, Roll | Check | Pick) and self.how == "roll":
            return by_chance(question, DICE)
        if isinstance(question, Choice | Pick):
            return Answer(choice=self.data.get("choice", ""), typed=isinstance(question, Pick))
        return None
