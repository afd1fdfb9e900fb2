import os
import subprocess
import sys

import pytest
from django.db import connection

from tests.support.running import ROOT, environment


@pytest.mark.django_db  # it makes its own, on the same server
@pytest.mark.server
def test_a_short_fault_run_loses_nothing_and_leaves_the_real_site_alone(tmp_path):
    command = [sys.executable, "-m", "scripts.trials.stress", "--kills", "3", "--clients", "6"]
    if connection.vendor == "postgresql":
        command += ["--postgres", os.environ["DATABASE_URL"]]
    done = subprocess.run(command, cwd=ROOT, env=environment(tmp_path), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert f"{connection.display_name}: 6 clients, 3 kills" in done.stdout
    assert "Placed 1 of the kills between a commit and its answer" in done.stdout
    assert not list(tmp_path.iterdir())
