"""The tutorial works as it is written, and the kit's page names all that the kit offers."""

import doctest
import json
import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from urllib.request import urlopen

import tabletop_referee
from tests.servers import ROOT, referee_server

TUTORIAL, KIT = ((ROOT / f"docs/{name}.md").read_text(encoding="utf-8") for name in ("tutorial", "kit"))


def output_of(command, folder):
    if command.startswith("curl"):
        # Without curl, which the quick tests may not have.
        path, body = re.fullmatch(r"curl -s http://127.0.0.1:8000(\S+) -d '(.*)'\n", command).groups()
        with referee_server("--game", folder / "eights.py", "--reload") as server:
            return urlopen(server.url + path, json.dumps(json.loads(body)).encode()).read().decode()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output(command, shell=True, cwd=folder, env=os.environ | {"PATH": path}, text=True)


def test_each_step_gives_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cases").mkdir()
    parts, compared = [], 0
    for language, text in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL, re.DOTALL):
        if language == "python":
            parts.append(text)
            (tmp_path / "eights.py").write_text("\n\n".join(parts), encoding="utf-8")
        elif language == "yaml":
            (tmp_path / "cases/eights.yaml").write_text(text, encoding="utf-8")
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, {}, "tutorial", None, 0)
            assert doctest.DocTestRunner().run(example).failed == 0
        elif language == "sh":
            output = output_of(text, tmp_path)
        else:
            assert re.match(".*".join(map(re.escape, text.strip().split("..."))), output), output
            compared += 1
    assert compared == 3


def test_the_kit_has_each_argument_of_a_game_on_its_page():
    named = set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", KIT))))
    assert {field.name for field in fields(tabletop_referee.Game) if field.init} - named <= {"picture"}
