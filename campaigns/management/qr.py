"""A QR code for the terminal."""

from io import StringIO

import segno

_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def drawn(url: str, encoding: str, *, colour: bool) -> str:
    """Empty if the output has no block characters. Without colour it scans best on a dark background."""
    stream = StringIO()
    segno.make_qr(url).terminal(stream, border=2, compact=True)
    try:
        stream.getvalue().encode(encoding)
    except UnicodeEncodeError:
        return ""
    return "\n".join(_WHITE_ON_BLACK.format(line) if colour else line for line in stream.getvalue().splitlines())
