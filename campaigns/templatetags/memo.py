"""Keeps pieces of markup that many pages share."""

from collections.abc import Hashable
from threading import Lock

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from msgspec.msgpack import encode

from campaigns.templatetags.rookery import FOR_MANY, TOKENS_TO_COME, tokens
from campaigns.views.addresses import address

register = template.Library()
_MOST = 1000  # for each tag


class _Memo(template.Node):
    def __init__(self, nodes: NodeList, keys: list[FilterExpression]) -> None:
        self.nodes, self.keys = nodes, keys
        self.kept: dict[Hashable, str] = {}
        self.lock = Lock()

    def render(self, context: template.Context) -> str:
        desk = context.get("desk")
        key = (desk and (address(desk, "rules"), desk.is_gm), *[key.resolve(context) for key in self.keys])
        if (html := self.kept.get(key)) is None:
            html = self.nodes.render(context)
            with self.lock:
                self.kept[key] = html
                if len(self.kept) > _MOST:
                    del self.kept[next(iter(self.kept))]
        return html


@register.tag
def memo(parser: Parser, token: Token) -> _Memo:
    """`{% memo KEY... %}`: like Django's `cache`, without its pickling, and for one kind of reader in one campaign.

    The keys must be all the content that the markup is made from, never an id or a revision. It holds no form.
    """
    nodes = parser.parse(("endmemo",))
    parser.delete_first_token()
    return _Memo(nodes, [parser.compile_filter(key) for key in token.split_contents()[1:]])


class _Shared(template.Node):
    def __init__(self, nodes: NodeList, keys: list[FilterExpression]) -> None:
        self.nodes, self.keys = nodes, keys

    def render(self, context: template.Context) -> str:
        desk = context["desk"]
        key = (self, context["request"].path, *[key.resolve(context) for key in self.keys])
        with context.push({FOR_MANY: True}):
            html: str = desk.shared((*key, address(desk, "rules")), lambda: self.nodes.render(context))
        return html.replace(TOKENS_TO_COME, tokens(context)) if TOKENS_TO_COME in html else html


@register.tag
def shared(parser: Parser, token: Token) -> _Shared:
    """`{% shared KEY... %}`: what all the players, or all the GMs, with these keys get alike until the next write."""
    nodes = parser.parse(("endshared",))
    parser.delete_first_token()
    return _Shared(nodes, [parser.compile_filter(key) for key in token.split_contents()[1:]])


@register.filter
def content(value: object) -> bytes:
    """Any of the rules' own values, as a key."""
    return encode(value)
