"""The walk-through in docs/sessions.md, as written."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT, environment, referee_server


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_the_walk_through_ends_in_a_verified_export(tmp_path):
    script = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/sessions.md").read_text(encoding="utf-8"), re.DOTALL)[0]
    with referee_server() as service:
        env = environment(REFEREE_URL=service.url)
        env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
        output = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=env, text=True)
    assert output.startswith("Valid: ")
    assert output.endswith("The receipt vouches for the whole log, which is signed.\n")
