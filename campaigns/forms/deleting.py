from campaigns.forms.base import Form
from campaigns.forms.fields import NameField


class DeleteForm(Form):
    name = NameField(label="The campaign’s name")
