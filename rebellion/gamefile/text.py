"""A file's bytes as UTF-8, or a refusal that says what the file is instead."""

import codecs
import re

from bs4 import UnicodeDammit

from rebellion.errors import MalformedError

NOT_OURS = "not a game file or a campaign’s export"
_MAX_DECODED = 16 * 1024 * 1024  # characters. One emoji makes each take four bytes of memory
_ENCODINGS = ["utf-8", "cp1252"]  # tried in this order, unless a byte-order mark names another
_BACKUP = (
    "This is a backup of a whole Rookery site, which cannot be imported as a campaign. "
    "The site’s host puts it back with “rookery restore FILE”."
)
# By the bytes with which each begins.
_KINDS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|mif1|avif)|II\*\0|MM\0\*|BM....\0{4}": "a picture",
    rb"RIFF|....ftyp|ID3|OggS|fLaC|\x1aE\xdf\xa3": "a sound or a video",
    rb"%PDF-": "a PDF",
    rb"SQLite format 3\0": "a SQLite database",
    rb"PK\x03\x04.{26}(\[Content_Types]|_rels/|docProps/|word/|xl/|mimetype)|\xd0\xcf\x11\xe0|\{\\rtf": (
        "a document or a spreadsheet"
    ),
    rb"PK\x03\x04|PK\x05\x06": "a zip file",
    rb"\x1f\x8b|BZh\d|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd|.{257}ustar(\x0000|  \0)": "a packed archive",
    rb"MZ|\x7fELF": "a program",
    rb"(\xef\xbb\xbf)?\s*<": "a web page or an XML file",
}


def as_utf8(data: bytes) -> bytes:
    _refuse_other_kinds(data)
    if len(data) - data.count(0) > _MAX_DECODED:  # half of the bytes of UTF-16 are zeros
        return data.removeprefix(codecs.BOM_UTF8)  # only an export is this long, and it is written in UTF-8
    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    is_guessed = decoded.original_encoding not in (*_ENCODINGS, decoded.detector.sniffed_encoding)
    # UTF-16 without its mark passes for UTF-8, with a NUL beside each letter.
    if is_guessed or (text and decoded.contains_replacement_characters) or "\0" in text[:2]:
        raise MalformedError(
            f"This file is not text that Rookery can read. Either it is {NOT_OURS}, or it must be saved as UTF-8."
        )
    return text.encode()


def _refuse_other_kinds(data: bytes) -> None:
    # A zip lists its files at its end.
    if data.startswith(b"PK") and all(name in data[-500:] for name in (b"manifest.json", b"rookery.sqlite3")):
        raise MalformedError(_BACKUP)
    for opening, kind in _KINDS.items():
        if re.match(opening, data[:500], re.DOTALL):
            raise MalformedError(f"This is {kind}, {NOT_OURS}. Those are JSON files.")
