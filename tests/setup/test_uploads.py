"""Large files on a real server with little memory."""

import json
import re
import sys
from pathlib import Path

import pytest

from rebellion.gamefile.nodes import MAX_BYTES
from tests.support.archives import exported, lived_in
from tests.support.running import make_owner, run, serving

pytestmark = [
    pytest.mark.any_database,
    pytest.mark.skipif(sys.platform != "linux", reason="It reads and limits another process's memory."),
]
MB = 1024 * 1024
CAP = 384 * MB


def memory(server, figure):
    return 1024 * int(re.search(rf"{figure}:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])


def limit(server, size):
    import resource  # Windows has none

    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (size, resource.RLIM_INFINITY))


def upload(visitor, content):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', visitor.go("/start/file/").text)[1]
    part = b"--cut-here\r\nContent-Disposition: form-data; name=%s\r\n\r\n%s\r\n"
    body = part % (b'"csrfmiddlewaretoken"', token.encode()) + part % (b'"file"; filename="a.json"', content)
    visitor.go("/start/file/", body + b"--cut-here--\r\n", **{"Content-Type": "multipart/form-data; boundary=cut-here"})
    assert visitor.status == 200
    return visitor.text


def filled(around, item, size=MAX_BYTES - 1000):
    return around.encode() % (item.encode() * (size // len(item.encode())))[:-1]


def lengthened(export, size):
    """With an entry and a record repeated that change no figure."""
    file = json.loads(export)
    note = next(row for row in file["log"] if row["entry"]["kind"] == "start")
    more = {"log": [note] * 10, "steps": [step for step in file["steps"] if step.get("lasting")][:1]}
    times = (size - len(export)) // len(compact(more))
    return compact(file | {key: file[key] + records * times for key, records in more.items()})


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def wrong_files():
    row = '{"id":12345,"name":"Zoë 🐦","tags":["a","b"],"score":1.25},'
    yield filled('{"rows":[%s]}', row, 18 * MB), "This JSON file is not a game file"
    yield filled('{"log":{"entries":[%s]}}', row, 16 * MB - 100), "This JSON file is not a game file"
    yield filled("[%s]", row, 3 * MB), "A game file must be an object"
    yield filled("[%s]", "[],"), "far too many values"
    yield filled('{"%s🐦":1}', "key"), "far too long"
    yield b"{%s}" % b",".join(b'"%d":0' % key for key in range(1_000_000)), "far too many keys"
    yield filled('{"sheet":{"focus":"secrecy","teams":[%s]}}', "{},", 8 * MB), "limited to 200 entries"
    yield filled('{"sheet":{"focus":"secrecy"},"weeks":[%s]}', row, 9 * MB), "weeks: This list is limited"
    yield filled('{"rows":[%s', row, 3 * MB), "not valid JSON"
    yield b"\x89PNG".ljust(MAX_BYTES, b"\x81"), "This is not a game file"


@pytest.mark.django_db
def test_any_upload_is_imported_or_refused_within_the_cap(tmp_path):
    export = lengthened(exported(lived_in()), 3 * MB)
    with serving(tmp_path) as server:
        owner = make_owner(server)
        limit(server, CAP)
        assert "The campaign is imported" in upload(owner, export)

        for content, words in wrong_files():
            page = upload(owner, content)
            assert words in page, re.findall(r'class="(?:error|notice).*', page)
        assert memory(server, "VmHWM") < CAP


def test_a_server_that_runs_out_of_memory_says_so(tmp_path):
    with serving(tmp_path) as server:
        owner = make_owner(server)
        limit(server, memory(server, "VmData") + 30 * MB)
        assert "too little memory" in upload(owner, b"{}".ljust(MAX_BYTES))
        assert owner.is_logged_in


def test_a_backup_is_named_as_one(tmp_path):
    with serving(tmp_path / "data") as server:
        owner = make_owner(server)
        assert run(tmp_path / "data", "backup", str(tmp_path / "site.zip")).returncode == 0
        assert "This is a backup of a whole Rookery site" in upload(owner, (tmp_path / "site.zip").read_bytes())
