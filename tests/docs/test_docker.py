"""The Dockerfile and compose.yaml, as far as they can be followed without a Docker engine.

Each container is a process, and the image's paths are in a temporary folder. The base images, the packages and the user
that the Dockerfile adds, and the containers' mounts, networks and limits are not tried.
"""

import json
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.docs.pages import PATH, fresh_clone, inline_code, reader_s_environment, shell, text_of
from tests.servers import ROOT, Redis, Referee, free_port, nginx_before
from tests.sessions.tables import HttpClient, Table

pytestmark = pytest.mark.slow


def build(root):
    """Follow the Dockerfile, with `root` for `/`. Both stages share it, so a copy between them has nothing to do."""
    clone, context = fresh_clone(root / "clone"), root / "context"
    context.mkdir()
    for pattern in re.findall(r"^!(.*)", text_of(".dockerignore"), re.MULTILINE):
        for path in clone.glob(pattern):
            shutil.move(path, context)

    dockerfile = re.sub(r"(?<=[ =])/(opt|src|data)\b", rf"{root}/\1", text_of("Dockerfile").replace("\\\n", ""))
    image = SimpleNamespace(env={}, folder=root)
    for instruction, text in re.findall(r"^([A-Z]+) (.*)", dockerfile, re.MULTILINE):
        match instruction:
            case "FROM":
                image.env = {}
            case "ENV":
                image.env |= dict(pair.split("=") for pair in text.replace("$PATH", PATH).split())
            case "WORKDIR":
                image.folder = Path(text)
                image.folder.mkdir()
            case "COPY" if not text.startswith("--from"):
                *sources, target = text.split()
                shell(f"cp -r {' '.join(sources)} {image.folder / target}", context)
            case "RUN" if not text.startswith("apt-get"):
                shell(text, image.folder, **image.env)
            case "ENTRYPOINT" | "CMD" | "HEALTHCHECK":
                setattr(image, instruction.lower(), json.loads(text[text.index("[") :]))
    return image


def container(image, **settings):
    port = free_port()
    env = reader_s_environment() | image.env | settings | {"REFEREE_HOST": "127.0.0.1", "REFEREE_PORT": str(port)}
    return Referee(image.entrypoint + image.cmd, image.folder, port, env)


def is_healthy(image, container):
    return subprocess.run(image.healthcheck, env=container.env, capture_output=True).returncode == 0


def start_a_game(server):
    table = Table(HttpClient(server.port), "candyland")
    table.play(steps=2)
    return table


def assert_the_image_keeps_its_sessions(image):
    [run] = [shlex.split(code) for code in inline_code("docs/operations.md") if code.startswith("docker run")]
    port, volume = (run[run.index(flag) + 1].rpartition(":")[2] for flag in ("-p", "-v"))
    assert {f"EXPOSE {port}", f"VOLUME {volume}"} <= set(text_of("Dockerfile").splitlines())
    assert f"docker build -t {run[-1]} ." in inline_code("docs/operations.md")

    service = container(image, REFEREE_WORKERS="1")
    with service.running():
        assert is_healthy(image, service)
        table = start_a_game(service)
    assert not is_healthy(image, service)
    assert Path(image.env["REFEREE_DATA_DIR"], "redis").is_dir()
    with service.running():
        assert table.verify()["valid"]


def assert_the_replicas_share_a_game(image, folder):
    services = json.loads(shell("docker-compose config --format json", ROOT, REFEREE_WORKERS=1))["services"]
    assert all(Path(mount["source"]).is_file() for mount in services["proxy"]["volumes"])
    port = free_port()
    command = [*services["redis"]["command"], "--bind", "127.0.0.1", "--port", str(port)]
    with ExitStack() as stack:
        store = stack.enter_context(Redis(command, folder, port).running())
        replicas = []
        for name in "referee-1", "referee-2":
            settings = services[name]["environment"]
            settings["REFEREE_REDIS_URL"] = settings["REFEREE_REDIS_URL"].replace("redis://redis:6379", store.url)
            replicas.append(stack.enter_context(container(image, **settings).running()))
        table = start_a_game(stack.enter_context(nginx_before(replicas, folder)))
        assert [table.through(HttpClient(replica.port)).current()["session"]["step"] for replica in replicas] == [2, 2]


def test_the_image_is_built_and_serves_alone_and_under_compose(tmp_path):
    """One test, since each of two might build the image again in a process of its own."""
    image = build(tmp_path)
    assert_the_image_keeps_its_sessions(image)
    assert_the_replicas_share_a_game(image, tmp_path)
