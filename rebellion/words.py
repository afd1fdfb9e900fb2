"""Numbers and names as people write and read them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from rebellion.errors import MalformedError

MINUS = "\N{MINUS SIGN}"
MAX_NAME = 80
MAX_TEXT = 2000

_DASHES = str.maketrans(dict.fromkeys(f"{MINUS}\N{EN DASH}\N{EM DASH}", "-"))
_NUMBER = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}([, ]\d{3})+|(?=\.\d))(\.\d+)?", re.ASCII)
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øłđðħ\u0131’\u2018“”", "olddhi''\"\"", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_SMALL_WORDS = {"of", "in"}


def plain(text: str) -> str:
    """Text with one kind of space and dash, for parsing."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())


def read_number(text: str) -> Decimal:
    """Read "1,200", "+3" or "12.5". A decimal comma is refused rather than guessed at."""
    cleaned = re.sub(r"^([+-]) ", r"\1", plain(text))
    if len(cleaned) > 30 or not _NUMBER.fullmatch(cleaned):
        hint = " Use a point for decimals." if re.fullmatch(r"[+-]?[\d.]+,\d+", cleaned) else ""
        raise MalformedError(f"{quoted(text)} is not a number.{hint}")
    return Decimal(re.sub("[, ]", "", cleaned))


def read_name(text: str) -> str:
    """One line of text, tidied so that two spellings that look alike are equal."""
    return " ".join(read_text(text).split())


def read_text(text: str) -> str:
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\t\r\n" for c in text):
        raise MalformedError("This text holds a character that cannot be printed.")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()


def same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def folded(text: str) -> str:
    """For searching: without case, accents, or the differences that a keyboard makes."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(text.casefold().translate(_PLAIN_LETTERS).translate(_DASHES).split())


def to_id(text: str) -> str:
    return re.sub(r"[\s-]+", "_", plain(text).lower())


def title(id: str) -> str:
    """`ally_in_peril` as "Ally in Peril"."""
    first, *rest = id.split("_")
    return " ".join([first.capitalize(), *(w if w in _SMALL_WORDS else w.capitalize() for w in rest)])


def signed(value: int) -> str:
    return f"{value:+,}".replace("-", MINUS)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def quoted(text: str) -> str:
    return f"“{text[:40]}{'…' if len(text) > 40 else ''}”"
