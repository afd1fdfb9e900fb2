"""A real server names the cause of a refusal: on the page, and on the console if only the host can mend it."""

import html
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.db import OperationalError, connection

from tests.support.running import PATIENCE, Visitor, make_owner, serving


def says(server, visitor, status, *words):
    assert visitor.status == status
    server.output = server.output.partition("Ctrl+C")[0]
    server.read_until(words[0])
    line = server.output.splitlines()[-1]
    for word in words:
        assert word in html.unescape(visitor.text)
        assert word in line
    assert "Traceback" not in server.output


def test_a_proxy_with_nothing_set(data):
    with serving(data) as server:
        sent = make_owner(server, Origin="https://ravens.test")
        says(server, sent, 403, "ROOKERY_URL=https://ravens.test", "ROOKERY_URL is not set", "ROOKERY_PROXY")
        asked = Visitor(server.url).go("/login/", Host="ravens.test:8443")
        says(server, asked, 400, "ravens.test:8443", "ROOKERY_URL", "add ravens.test to ROOKERY_HOSTS")
        for sent in (make_owner(server, Origin="https://<b>x"), Visitor(server.url).go("/", Host="<b>x")):
            assert "&lt;b&gt;x" in sent.text
            assert "<b>x" not in sent.text
        assert "out of date" in Visitor(server.url).go("/login/", b"username=x", Origin=server.url).text


def test_a_public_address_without_its_port(data):
    with serving(data, ROOKERY_URL="http://ravens.test") as server:
        sent = make_owner(server, Origin="http://ravens.test:8080")
        says(server, sent, 403, "ROOKERY_URL=http://ravens.test:8080", "address is http://ravens.test.")


@pytest.mark.parametrize(
    ("headers", "body", "status", "limit"),
    [
        ({"Content-Length": str(100 * 2**20)}, None, 413, "a file can hold 50 MB"),
        ({}, "a=" + "a" * 2_700_000, 400, "2.5 MB of text"),
        ({}, "a=&" * 1001, 400, "1,000 fields"),
        ({"Padding": "a" * 2**18}, None, 431, "256 KB"),
    ],
    ids=["upload", "text", "fields", "headers"],
)
def test_a_request_over_a_limit(shared_server, headers, body, status, limit):
    cookie = Visitor(shared_server.url).go(shared_server.setup_link).headers["Set-Cookie"].partition(";")[0]
    headers = headers | {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
    with closing(HTTPConnection(urlsplit(shared_server.url).netloc, timeout=PATIENCE)) as link:
        link.request("POST", "/login/", body, headers)
        response = link.getresponse()
        page = response.read().decode()
    assert response.status == status
    assert f"Error {status}" in page
    assert limit in page


@pytest.mark.django_db
def test_an_outage_is_not_called_a_fault(client):
    def fail(*_):
        raise OperationalError

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        page = client.get("/login/").text
    assert "Error 503" in page
    assert "cannot use its database" in page
