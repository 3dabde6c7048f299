"""Real servers for tests: a Redis, and the service as `referee serve` runs it."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from getpass import getuser
from pathlib import Path

from tabletop_referee.server.embedded_redis import find_server

REFEREE = [sys.executable, "-c", "from tabletop_referee.cli.main import main; main()"]
ROOT = Path(__file__).parents[1]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
    """Return the condition's first true value, or fail."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return value


def reply_to(port, request):
    """The first bytes that a local port sends back, or none if it does not answer."""
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=2) as connection:
        connection.sendall(request)
        return connection.recv(4096)
    return b""


def is_running(pid):
    """False for a zombie too, which an init that does not reap would keep for ever."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def cpu_seconds(pid):
    """What a process has used so far, in all its threads. Linux only, like the next."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid, *, peak=False):
    """A process's resident memory, with what it shares with others: now, or the most that it has ever been."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0]) / 1024


def redis_binary():
    found = find_server()
    assert found, "The tests need redis-server or valkey-server. `make redis` fetches one."
    return found


class Server:
    """A process that can be killed and started again on the same port and folder."""

    def __init__(self, command, folder, port, env=None):
        self.command, self.folder, self.port, self.env = command, Path(folder), port, env
        self.log_file = self.folder / f"output-{port}.log"

    @property
    def pid(self):
        return self.process.pid

    @property
    def output(self):
        """All that it has written to stdout and stderr, over every start."""
        return self.log_file.read_text(errors="replace")

    def start(self):
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        wait_for(lambda: self.process.poll() is not None or self.is_ready(), seconds=90)
        assert self.process.poll() is None, self.output

    def kill(self):
        """SIGKILL the process and its workers."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.kill()

    @contextmanager
    def running(self):
        try:
            self.start()
            yield self
        except Exception as failure:
            failure.add_note(f"The output on port {self.port} ends:\n{self.output[-3000:]}")
            raise
        finally:
            self.stop()


class Redis(Server):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def is_ready(self):
        return reply_to(self.port, b"PING\r\n").startswith((b"+PONG", b"-NOAUTH"))


class Referee(Server):
    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def worker_pids(self):
        booted = map(int, re.findall(r"Booting worker with pid: (\d+)", self.output))
        return [pid for pid in booted if is_running(pid)]

    @property
    def redis_pid(self):
        """The embedded Redis's process."""
        return int((self.folder / self.env.get("REFEREE_DATA_DIR", ".referee") / "redis" / "redis.pid").read_text())

    def is_ready(self):
        return reply_to(self.port, b"GET /healthz HTTP/1.0\r\n\r\n").startswith(b"HTTP/")


def environment(**settings):
    """This process's environment, with `settings` as its only REFEREE_* variables."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("REFEREE_")}
    return inherited | {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in settings.items()}


@contextmanager
def redis_server(*options, port=None):
    """A durable Redis on a fresh folder. `options` are added to its command line: `"--requirepass", "x"`."""
    port = port or free_port()
    command = [redis_binary(), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    command += ["--appendonly", "yes", "--appendfsync", "always", *map(str, options)]
    with tempfile.TemporaryDirectory() as folder, Redis(command, folder, port).running() as server:
        yield server


@contextmanager
def referee_server(*arguments, port=None, **settings):
    """`referee serve` in a fresh folder, with one worker unless told: `referee_server(REFEREE_WORKERS=2)`."""
    port = port or free_port()
    command = [*REFEREE, "serve", "--port", str(port), *arguments]
    env = environment(**{"REFEREE_WORKERS": 1} | settings)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Referee(command, folder, port, env).running() as server,
    ):
        yield server


def nginx_before(replicas, folder, more=""):
    """nginx with the configuration in deploy/, and `more` added to it."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert nginx, "needs nginx"
    port = free_port()
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8000", f"listen 127.0.0.1:{port}")
    for number, replica in enumerate(replicas, 1):
        site = site.replace(f"referee-{number}:8000", f"127.0.0.1:{replica.port}")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "conf.d").mkdir()
    (folder / "conf.d" / "site.conf").write_text(paths + more + site)
    shutil.copy(ROOT / "deploy" / "nginx-main.conf", folder / "nginx.conf")
    command = [
        nginx,
        "-p",
        folder,
        "-c",
        "nginx.conf",
        "-e",
        "stderr",
        "-g",
        f"daemon off; pid nginx.pid; user {getuser()};",
    ]
    return Referee(command, folder, port).running()
