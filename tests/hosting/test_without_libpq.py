"""Where psycopg-binary has no wheel, and the system has no PostgreSQL library."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.running import ROOT, make_owner, refusal, run, serving

pytestmark = pytest.mark.any_database


@pytest.fixture
def no_libpq(tmp_path):
    """Variables under which importing psycopg fails as it does there."""
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available.')")
    return {"PYTHONPATH": str(tmp_path)}


@pytest.mark.parametrize(
    ("system", "machine", "wanted"), [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)]
)
def test_the_binary_is_asked_for_only_where_it_exists(system, machine, wanted):
    allowed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    pinned = (ROOT / "requirements.txt").read_text().splitlines()
    binaries = [Requirement(line) for line in allowed + pinned if "binary" in line]
    platform = {"sys_platform": system, "platform_machine": machine}
    assert [binary.marker.evaluate(platform) for binary in binaries] == [wanted, wanted]


def test_sqlite_needs_no_libpq(tmp_path, no_libpq):
    with serving(tmp_path / "data", **no_libpq) as server:
        assert make_owner(server).is_logged_in
    assert run(tmp_path / "data", "backup", **no_libpq).returncode == 0


def test_postgresql_names_the_missing_library(tmp_path, no_libpq):
    assert "libpq, was not found" in refusal(tmp_path / "data", DATABASE_URL="postgres:///rookery", **no_libpq)
