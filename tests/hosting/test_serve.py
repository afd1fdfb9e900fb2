import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import ifaddr
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from campaigns.hosting import network
from tests.support.factories import PASSWORD, UserFactory
from tests.support.running import Visitor, make_owner, refusal, serving, started


def test_a_first_start_and_a_second(tmp_path):
    data = tmp_path / "not yet made"
    with serving(data) as server:
        owner = make_owner(server)
        assert owner.is_logged_in
        assert Visitor(server.url).go("/static/css/base.css").status == 200
        assert Visitor(server.url).go("/login/", Host="elsewhere.test").status == 400
    with serving(data) as server:
        assert "/setup/" not in server.output
        owner.url = server.url
        assert owner.is_logged_in


def test_an_error_reaches_the_console_and_not_the_page(data):
    with serving(data, ROOKERY_DEBUG="1") as server:
        with closing(sqlite3.connect(data / "rookery.sqlite3")) as database:
            database.execute("ALTER TABLE campaigns_user RENAME TO mislaid")
        visitor = Visitor(server.url).go(server.setup_link)
        assert visitor.status == 503
        assert "campaigns_user" not in visitor.text
        server.read_until("no such table: campaigns_user")


def test_the_public_address_is_printed_allowed_and_trusted(data):
    with serving(data, ROOKERY_URL="https://Ravens.test/", ROOKERY_HOSTS="one.test, two.test") as server:
        assert server.setup_link.startswith("https://ravens.test/setup/")
        for host in ("ravens.test", "one.test", "two.test"):
            assert Visitor(server.url).go("/login/", Host=host).status == 200
        assert make_owner(server, Origin="https://one.test").status == 403
        assert make_owner(server, Origin="https://ravens.test").is_logged_in


def test_database_url_picks_the_database(data, database_url):
    user = UserFactory(is_owner=True)
    user.password = PBKDF2PasswordHasher().encode(PASSWORD, "a salt that is long enough", iterations=1)
    user.save()
    for file in data.glob("rookery.sqlite3*"):
        file.unlink()
    with serving(data, DATABASE_URL=database_url) as server:
        assert Visitor(server.url).log_in(user.username, PASSWORD).is_logged_in
    assert not (data / "rookery.sqlite3").exists()


def test_lan_prints_its_address_with_a_code_and_invites_to_it(tmp_path):
    if not network.lan_addresses(ifaddr.get_adapters()):
        assert "no network address" in refusal(tmp_path, "--lan")
        return
    with serving(tmp_path, "--lan", "--demo") as server:
        url = server.printed(r"^Phones on this network: (\S+)$")[1]
        assert network.terminal_qr_code(url, "utf-8", colour=False) in server.output
        assert Visitor(server.url).go("/login/", Host=urlsplit(url).netloc).status == 200
        gm = Visitor(server.url).log_in(*server.printed(r"^GM: (\S+) / (\S+)$").groups())
        assert f"{url}join/" in gm.go("/c/1/settings/").text


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in refusal(tmp_path, "--port", str(port))


def test_an_unreachable_database(data):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ravens:hush@127.0.0.1:{deaf.getsockname()[1]}/ledger"
        line = refusal(data, "--port", "0", DATABASE_URL=url)
    assert "The database ledger cannot be used" in line
    assert "hush" not in line


def test_a_damaged_database(data):
    (data / "rookery.sqlite3").write_text("Not a database. " * 100)
    assert "file is not a database" in refusal(data, "--port", "0")


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert "ROOKERY_DATA" in refusal(tmp_path / "file", "--port", "0")


def test_runserver_on_a_fresh_folder(tmp_path):
    with started(tmp_path / "new", "runserver", "127.0.0.1:0", "--noreload", until="/setup/") as server:
        assert make_owner(server).is_logged_in
        assert Visitor(server.url).go("/static/css/base.css").status == 200
