"""A file's bytes as UTF-8."""

import codecs

from bs4 import UnicodeDammit

from rebellion.errors import MalformedError

NOT_OURS = "not a game file or a campaign’s export"
WRONG_FILE = f"This is {NOT_OURS}. Rookery needs a JSON file, saved as UTF-8."
_MAX_DECODED = 16 * 1024 * 1024  # characters. One emoji makes each take four bytes of memory
_ENCODINGS = ["utf-8", "cp1252"]  # tried in this order, unless a byte-order mark names another
_BACKUP = (
    "This is a backup of a whole Rookery site, which cannot be imported as a campaign. "
    "The site’s host puts it back with “rookery restore FILE”."
)


def as_utf8(data: bytes) -> bytes:
    # A zip lists its files at its end.
    if data.startswith(b"PK") and all(name in data[-500:] for name in (b"manifest.json", b"rookery.sqlite3")):
        raise MalformedError(_BACKUP)
    if len(data) - data.count(0) > _MAX_DECODED:  # half of the bytes of UTF-16 are zeros
        return data.removeprefix(codecs.BOM_UTF8)  # only an export is this long, and it is written in UTF-8
    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    is_guessed = decoded.original_encoding not in (*_ENCODINGS, decoded.detector.sniffed_encoding)
    # UTF-16 without its mark passes for UTF-8, with a NUL beside each letter.
    if is_guessed or (text and decoded.contains_replacement_characters) or "\0" in text[:2]:
        raise MalformedError(WRONG_FILE)
    return text.encode()
