import pytest
from django.test import Client
from django.urls import reverse

from campaigns.accounts.services import create_account, setup_path
from campaigns.models import User
from rebellion.errors import IllegalError
from tests.support.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


def signup(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def test_the_link_makes_the_owner_once(client):
    link = setup_path()
    assert client.post(link, signup("Rexus")).url == reverse("home")
    assert client.get(reverse("home")).status_code == 200
    assert setup_path() is None
    assert Client().post(link, signup("Barzillai")).status_code == 404
    assert list(User.objects.values_list("username", "is_owner")) == [("Rexus", True)]


def test_whoever_comes_first_is_not_the_owner(client, settings):
    settings.OPEN_SIGNUP = True
    assert client.post(reverse("setup", args=["guess"]), signup("Barzillai")).status_code == 404
    assert client.post(reverse("signup"), signup("Barzillai")).status_code == 403
    assert not User.objects.exists()
    page = client.get(reverse("login")).text
    assert "link that the server printed" in page
    assert setup_path() not in page


def test_the_link_depends_on_the_secret_key(settings):
    link = setup_path()
    assert setup_path() == link
    settings.SECRET_KEY = "another"
    assert setup_path() != link


def test_the_loser_of_a_race_is_told():
    UserFactory(username="Rexus", is_owner=True)
    with pytest.raises(IllegalError, match="already has its owner"):
        create_account(User(username="Laria"), owner=True)
    with pytest.raises(IllegalError, match="already taken"):
        create_account(User(username="Rexus"))


@pytest.mark.parametrize("is_open", [False, True])
def test_a_setting_opens_signup(client, settings, is_open):
    UserFactory(is_owner=True)
    settings.OPEN_SIGNUP = is_open
    assert (reverse("signup") in client.get(reverse("login")).text) == is_open
    assert client.post(reverse("signup"), signup("Laria")).status_code == (302 if is_open else 403)
    assert User.objects.filter(username="Laria", is_owner=False).exists() == is_open


@pytest.mark.parametrize(
    ("data", "field"),
    [
        (signup("éMILE"), "username"),
        (signup("two words"), "username"),
        (signup("nul\0"), "username"),
        (signup("x" * 200), "username"),
        (signup("Laria", "short"), "password2"),
        (signup("Laria") | {"password2": "something else"}, "password2"),
    ],
)
def test_a_bad_signup_makes_nothing(client, data, field):
    UserFactory(username="Émile")
    assert list(client.post(setup_path(), data).context["form"].errors) == [field]
    assert User.objects.count() == 1


@pytest.mark.parametrize("typed", ["Émile", "éMILE", " émile "])
def test_names_log_in_in_any_case(client, typed):
    UserFactory(username="Émile")
    assert client.post(reverse("login"), {"username": typed, "password": PASSWORD}).url == reverse("home")


@pytest.mark.parametrize(("name", "password"), [("Rexus", "wrong"), ("nobody", PASSWORD), ("Rex\0us", PASSWORD)])
def test_a_bad_login_is_refused(client, name, password):
    UserFactory(username="Rexus")
    assert client.post(reverse("login"), {"username": name, "password": password}).context["form"].errors


def test_login_never_leads_off_the_site(client):
    data = {"username": UserFactory().username, "password": PASSWORD, "next": "https://example.com/"}
    assert client.post(reverse("login"), data).url == reverse("home")


def test_logging_out_takes_a_post(client):
    client.force_login(UserFactory())
    assert client.get(reverse("logout")).status_code == 405
    client.post(reverse("logout"))
    assert client.get(reverse("account")).status_code == 302


def test_a_new_password_logs_out_only_the_other_devices(client):
    user, phone = UserFactory(), Client()
    client.force_login(user)
    phone.force_login(user)
    new = {"new_password1": "silver raven 4715", "new_password2": "silver raven 4715"}
    assert "old_password" in client.post(reverse("account"), new | {"old_password": "wrong"}).context["form"].errors
    client.post(reverse("account"), new | {"old_password": PASSWORD})
    assert [device.get(reverse("account")).status_code for device in (client, phone)] == [200, 302]
