"""Runs outside tools on openapi.yaml."""

import os
import subprocess
from pathlib import Path

from tests.servers import ROOT

HERE = Path(__file__).parent
SPEC = ROOT / "openapi.yaml"


def run(*command, cwd=None, **variables):
    """The command's output. It must succeed."""
    env = os.environ | {name: str(value) for name, value in variables.items()}
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-6000:]
    return result.stdout
