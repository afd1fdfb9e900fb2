import codecs
import json

import pytest

from rebellion.errors import MalformedError
from rebellion.gamefile.nodes import read_json

NAME = "Zoë’s Ravens"


def file(about):
    return json.dumps({"about": about, "name": NAME}, ensure_ascii=False)


@pytest.mark.parametrize("about", ["№1 group", "Ã©", "™½§¶", "🐦‍⬛", "渡鴉", "\ufffd", "<?xml encoding='koi8-r'?>"])
def test_valid_utf_8_is_always_utf_8(about):
    assert read_json(file(about).encode()).value == {"about": about, "name": NAME}


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_the_encodings_that_editors_save_are_read(mark, encoding):
    assert read_json(mark + file("Été").encode(encoding)).value == {"about": "Été", "name": NAME}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_refused_with_the_remedy(encoding):
    with pytest.raises(MalformedError, match="saved as UTF-8"):
        read_json(file("A group").encode(encoding))


def test_a_mark_alone_is_an_empty_file():
    with pytest.raises(MalformedError, match="The file is empty"):
        read_json(codecs.BOM_UTF8)


def test_another_encoding_is_not_guessed():
    with pytest.raises(MalformedError, match="saved as UTF-8"):
        read_json('{"name": "渡鴉、銀の翼。"}'.encode("shift-jis"))
