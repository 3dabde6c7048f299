"""A private Redis that lives as long as the service, for when the operator names none."""

import logging
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from tabletop_referee.server import redis_supervisor
from tabletop_referee.server.redis_supervisor import DATA_REMOVED, MANIFEST
from tabletop_referee.sessions.heartbeat import PULSE_KEY

FETCHED_BY_MAKE = Path(__file__).parents[3] / ".tools" / "redis" / "bin"
LONGEST_SOCKET_PATH = 100  # sun_path holds 104 bytes on macOS and the BSDs, and 108 on Linux.
START_SECONDS = 30

_ADVICE = {
    r"Can't handle RDB format|Wrong signature|Unknown command|Bad file format.*\.rdb": (
        'Another kind or a later version of Redis wrote this data. See "Damage" in docs/redis.md.'
    ),
    "Bad file format": 'Its log is damaged, and nothing has been cut from it. See "Damage" in docs/redis.md.',
}

log = logging.getLogger(__name__)


class CannotStart(Exception):
    """The embedded Redis cannot run. The message says why, for the operator."""


def find_server() -> str | None:
    if sys.platform == "win32":
        return None
    for path in (None, FETCHED_BY_MAKE):
        for name in ("redis-server", "valkey-server"):
            if found := shutil.which(name, path=path):
                return str(Path(found).absolute())
    return None


@contextmanager
def embedded_redis(server: str, data_dir: Path, max_mb: int = 0) -> Iterator[str]:
    """Run `server` on the data in `data_dir`, and yield its URL. With `max_mb` at 0 its memory has no cap."""
    folder = data_dir.absolute() / "redis"
    owner = os.getpid()
    stack = ExitStack()
    try:
        _claim(folder, stack)
        _mark_if_restored(folder / MANIFEST)
        address = _socket_path(folder, stack)
        supervisor = _Supervisor(folder, _command(server, address, max_mb))
        stack.callback(supervisor.stop)
        supervisor.wait_until_serving(address)
        supervisor.watch()
        yield _url_of(address)
    finally:
        # A forked worker leaves through this block too, and must not take Redis with it.
        if os.getpid() == owner:
            stack.close()


def url_if_running(data_dir: Path) -> str | None:
    """The URL of the Redis that a running service keeps in `data_dir`."""
    path = data_dir.absolute() / "redis" / "redis.sock"
    address = path.readlink() if path.is_symlink() else path
    return _url_of(address) if hasattr(socket, "AF_UNIX") and _answers(address) else None


def _url_of(address: Path) -> str:
    return f"unix://{quote(os.fsencode(address))}"


def _claim(folder: Path, stack: ExitStack) -> None:
    import fcntl  # Windows has none, and never gets here.

    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        (folder / ".gitignore").write_text("*\n")
        lock = stack.enter_context((folder / "service.lock").open("a+"))
    except OSError as error:
        raise CannotStart(f"Cannot keep data in {folder.parent}: {error.strerror}. Set REFEREE_DATA_DIR.") from None
    try:
        # Unlike flock, this lock is not inherited by workers, so it ends the moment that the service does.
        fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        lock.seek(0)
        raise CannotStart(
            f"Another `referee serve` (process {lock.read().strip() or 'unknown'}) is using the data folder "
            f"{folder.parent}. Stop it, give this one its own REFEREE_DATA_DIR, or let both share a REFEREE_REDIS_URL."
        ) from None
    lock.truncate(0)
    print(os.getpid(), file=lock, flush=True)


def _mark_if_restored(manifest: Path) -> None:
    """A snapshot with no log after it was put there by hand. Begin its log with a new epoch, which stops open games."""
    if manifest.exists() and "type i" not in (listed := manifest.read_text()):
        words = ["HSET", PULSE_KEY, "epoch", str(time.time_ns() // 10**6)]
        command = f"*{len(words)}\r\n" + "".join(f"${len(word)}\r\n{word}\r\n" for word in words)
        manifest.with_name("restored.aof").write_bytes(command.encode())
        manifest.write_text(f"{listed.rstrip()}\nfile restored.aof seq 1 type i\n")


def _socket_path(folder: Path, stack: ExitStack) -> Path:
    path = usual = folder / "redis.sock"
    for base in (tempfile.gettempdir(), "/tmp"):
        if len(os.fsencode(path)) > LONGEST_SOCKET_PATH:
            path = Path(tempfile.mkdtemp(prefix="referee-", dir=base)) / "redis.sock"
            stack.callback(shutil.rmtree, path.parent, ignore_errors=True)
    # A Redis left by a killed service may still be stopping. Without its socket, it cannot pass for the new one.
    usual.unlink(missing_ok=True)
    if path != usual:
        usual.symlink_to(path)
    return path


def _command(server: str, address: Path, max_mb: int) -> list[str]:
    options = {
        "port": "0",
        "unixsocket": str(address),
        "unixsocketperm": "600",
        "appendonly": "yes",
        "appendfsync": "always",
        # A log of plain commands opens in any Redis or Valkey. A snapshot opens only in a later one of its own line.
        "aof-use-rdb-preamble": "no",
        "save": "",
        "maxmemory": f"{max_mb}mb",
        "maxmemory-policy": "noeviction",
        "loglevel": "warning",
    }
    return [server, *(word for name, value in options.items() for word in (f"--{name}", value))]


def _answers(address: Path) -> bool:
    """Whether Redis is ready. One that is still reading its data says LOADING instead."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        try:
            connection.connect(str(address))
            connection.sendall(b"PING\r\n")
            return connection.recv(64).startswith(b"+PONG")
        except OSError:
            return False


class _Supervisor:
    """The service's handle on the supervisor process, which in turn runs Redis."""

    def __init__(self, folder: Path, command: list[str]) -> None:
        self._folder = folder
        self._command = [sys.executable, "-I", "-S", redis_supervisor.__file__, str(os.getpid()), *command]
        self._log = folder / "redis.log"
        self._log.write_bytes(b"")
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._restart_when_gone, name="embedded-redis", daemon=True)
        self._process = self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        with self._log.open("ab") as out:
            # In a session of its own, Redis is spared the Ctrl-C that is meant for the service.
            return subprocess.Popen(
                self._command,
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=out,
                start_new_session=True,
            )

    def wait_until_serving(self, address: Path) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(address):
            overdue = time.monotonic() > deadline
            if overdue and address.exists():
                return  # It is still reading a large log. Session calls get 503 until it is done.
            if overdue or self._process.poll() is not None:
                said = self._log.read_text(errors="replace")
                advice = next((f"\n{text}" for sign, text in _ADVICE.items() if re.search(sign, said)), "")
                last_words = "\n".join(said.splitlines()[-5:])
                raise CannotStart(f"The embedded Redis did not start. {self._log} ends:\n{last_words}{advice}")
            time.sleep(0.01)
        for repair in re.findall("^Dropped .*", self._log.read_text(errors="replace"), re.M):
            log.warning("The embedded Redis's log was mended. %s", repair)

    def watch(self) -> None:
        self._watcher.start()

    def _restart_when_gone(self) -> None:
        while not self._stopping.wait(0.25):
            if self._process.poll() == DATA_REMOVED:
                log.error("The data in %s was moved or removed. Sessions are refused until a restart.", self._folder)
                return
            if self._process.poll() is not None:
                log.warning("The embedded Redis stopped, and is being started again. See %s.", self._log)
                self._process = self._start()
                self._stopping.wait(1)  # One that cannot start must not flood the log.

    def stop(self) -> None:
        self._stopping.set()
        if self._watcher.is_alive():
            self._watcher.join()
        self._process.terminate()
        self._process.wait()
