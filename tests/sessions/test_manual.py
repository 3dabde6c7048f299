"""The scripts in docs/sessions.md, and the outsider's check of its signature in docs/fairness.md, as written."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT, environment, referee_server


def script_in(page, heading):
    section = (ROOT / "docs" / page).read_text(encoding="utf-8").partition(heading)[2]
    return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)[0]


@pytest.mark.slow
def test_the_walk_through_ends_in_an_export_whose_signature_openssl_accepts(tmp_path):
    script = script_in("sessions.md", "## A game in") + script_in("sessions.md", "## A blind host")
    with referee_server() as service:
        env = environment(REFEREE_URL=service.url)
        env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
        output = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=env, text=True)
    assert output.startswith('[1,["bob"]]\nValid: ')
    assert output.endswith("The receipt vouches for the whole log, which is signed.\n")

    def openssl():
        command = ["sh", "-ec", script_in("fairness.md", "## The signature")]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout

    assert openssl() == "Signature Verified Successfully\n"
    export = tmp_path / "export.json"
    export.write_text(export.read_text().replace('"kind":"close","by":"ann"', '"kind":"close","by":"bob"'))
    assert openssl() == "Signature Verification Failure\n"
