from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from rebellion.errors import IllegalError


class Renderer(TemplatesSetting):
    form_template_name = "forms/fields.html"
    field_template_name = "forms/field.html"


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Several forms can be open on one page, and their ids must differ.
        kwargs.setdefault("auto_id", f"{type(self).__name__.removesuffix('Form').lower()}-%s")
        super().__init__(*args, **kwargs)


def refuse(form: forms.BaseForm, error: IllegalError) -> None:
    """Show what the rules said beside the field at fault."""
    form.add_error(error.field if error.field in form.fields else None, str(error))
