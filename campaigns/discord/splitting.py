"""Long text as messages that Discord takes."""

from collections.abc import Iterator

LIMIT = 2000


def split(text: str) -> Iterator[str]:
    """Between lines if possible, or else between words."""
    while text := text.strip():
        end = _end(text)
        yield text[:end].rstrip()
        text = text[end:]


def _end(text: str) -> int:
    # Counted in UTF-16, where an emoji is two, so that it fits however Discord counts.
    head = text[:LIMIT].encode("utf-16-le")[: 2 * LIMIT].decode("utf-16-le", "ignore")
    if head == text:
        return len(text)
    for gap in "\n ":
        if (end := text.rfind(gap, 0, len(head) + 1)) > 0:
            return end
    backslashes = len(head) - len(head.rstrip("\\"))
    return len(head) - backslashes % 2  # an odd one escapes what follows
