"""A real mail server on loopback."""

import asyncio
import re
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from campaigns.config import mail_server
from tests.support.clock import work


class MailServer:
    """`url` is for ROOKERY_EMAIL_URL. It can be stopped, and started again on the same port."""

    def __init__(self, **options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []  # each an EmailMessage, with its bytes as `raw` and the client's name as `greeting`
        self.refusals = {}  # the answer to an address, or to "DATA", such as "550 No such user"
        self.delays = {}  # the seconds before the answer to an address, or to a message that it has kept ("DATA")
        self.hangs_up = False  # after it has kept a message
        self.tries = []  # the address of each
        self._options, self._controller = options, None

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="mail.test", **self._options)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def received(self):
        """The messages since the last call, once the outbox has nothing left that is due."""
        work()
        messages, self.messages = self.messages, []
        return messages

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.tries.append(address)
        await asyncio.sleep(self.delays.get(address, 0))
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" in self.refusals:
            await asyncio.sleep(self.delays.get("DATA", 0))
            return self.refusals["DATA"]
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.raw, message.greeting = envelope.content, session.host_name
        self.messages.append(message)
        if self.hangs_up:
            server.transport.close()
        await asyncio.sleep(self.delays.get("DATA", 0))
        return "250 OK"


@contextmanager
def receiving_mail(**options):
    """The options are aiosmtpd's."""
    server = MailServer(**options)
    server.start()
    try:
        yield server
    finally:
        server.stop()


@pytest.fixture
def smtp(settings):
    """The site in this process sends its mail there."""
    with receiving_mail() as server:
        settings.MAIL_SERVER = mail_server.options(server.url)
        yield server


def give_address(user, address=""):
    """A confirmed one, such as isolde@example.test."""
    user.email = address or f"{user.username.lower()}@example.test"
    user.save(update_fields=["email"])
    return user.email


def links(message):
    return re.findall(r"https?://\S+", message.get_content())
