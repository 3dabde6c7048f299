"""The tutorial works as it is written, and builds the example."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

from tests.kit.examples import PIG
from tests.servers import ROOT, referee_server

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"), re.DOTALL)


def output_of(command, folder):
    if command.startswith("curl"):
        # Without curl, which the quick tests may not have.
        path, body = re.fullmatch(r"curl -s http://127.0.0.1:8000(\S+) -d '(.*)'\n", command).groups()
        with referee_server("--game", folder / "pig.py") as server:
            return urlopen(server.url + path, json.dumps(json.loads(body)).encode()).read().decode()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output(command, shell=True, cwd=folder, env=os.environ | {"PATH": path}, text=True)


def test_each_step_gives_what_the_page_shows(tmp_path):
    (tmp_path / "cases").mkdir()
    parts, compared = [], 0
    for language, text in BLOCKS:
        if language == "python":
            parts.append(text)
            (tmp_path / "pig.py").write_text("\n\n".join(parts), encoding="utf-8")
        elif language == "yaml":
            (tmp_path / "cases/pig.yaml").write_text(text, encoding="utf-8")
        elif language == "sh":
            output = output_of(text, tmp_path)
        else:
            assert re.match(".*".join(map(re.escape, text.strip().split("..."))), output), output
            compared += 1
    assert compared == 4
    assert (tmp_path / "pig.py").read_text(encoding="utf-8") == PIG.read_text(encoding="utf-8")
