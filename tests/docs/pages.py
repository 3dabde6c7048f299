"""The manual's pages, and a reader's surroundings in which to try them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from markdown_it import MarkdownIt

from tests.servers import ROOT, environment

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])
# .ci/run puts PowerShell and Compose in the second.
PATH = os.pathsep.join([str(Path(sys.executable).parent), str(ROOT / ".tools/conda/bin"), os.environ["PATH"]])


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    """The page's code blocks, in order."""
    return [token.content for token in MarkdownIt().parse(text_of(page)) if token.type in ("fence", "code_block")]


def inline_code(page):
    spans = [span for token in MarkdownIt().parse(text_of(page)) for span in token.children or ()]
    return [span.content for span in spans if span.type == "code_inline"]


def reader_s_environment(**settings):
    """With `referee` installed, and nothing of the checkout to import."""
    return environment(PATH=PATH, PYTHONPATH="", **settings)


def shell(script, folder, service=None, **settings):
    """What a script prints, with `service` in place of the one on port 8000. It must succeed."""
    if service:
        script = re.sub(r"(localhost|127\.0\.0\.1):8000", f"127.0.0.1:{service.port}", script)
    command = ["bash", "-eo", "pipefail", "-c", script]
    return subprocess.check_output(command, cwd=folder, env=reader_s_environment(**settings), text=True)


def fresh_clone(folder):
    """The repository's files, with any edits that are not yet committed."""
    for name in shell("git ls-files -z --cached --others --exclude-standard", ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder
