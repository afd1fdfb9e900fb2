"""Markdown that people wrote, cleaned."""

import nh3
from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()

# No image, which would tell its host who reads the note.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image").enable("strikethrough")
_MARKDOWN.add_render_rule("heading_open", lambda *_: "<p><strong>")  # the page has its own headings
_MARKDOWN.add_render_rule("heading_close", lambda *_: "</strong></p>")
_TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}


@register.filter
def markdown(text: str) -> SafeString:
    html = _MARKDOWN.render(text)
    allowed = {"a": {"href"}, "ol": {"start"}}
    schemes, rel = {"http", "https", "mailto"}, "noopener noreferrer nofollow"
    return SafeString(nh3.clean(html, tags=_TAGS, attributes=allowed, url_schemes=schemes, link_rel=rel))
