"""Runs the embedded Redis, and stops it when the service is gone: `redis_supervisor.py SERVICE_PID COMMAND...`.

A service that gets SIGKILL cannot clean up after itself, so this is a process of its own. It runs in the data folder,
with the standard library only. It ends when Redis does, and the service then starts another.
"""

import ctypes
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

PR_SET_PDEATHSIG = 1
STOP_SECONDS = 10
CREATE_SECONDS = 10
"""How long a new Redis may take to make its files."""
MANIFEST = Path("appendonlydir/appendonly.aof.manifest")
DATA_REMOVED = 3
"""The exit status after which Redis must not be started again."""


def _end_with_parent() -> None:
    """Have the kernel stop Redis if the supervisor itself is killed, where the kernel can."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def log_files(folder: Path) -> list[Path]:
    """The files that Redis would start from, with the one that it appends to last."""
    with suppress(FileNotFoundError):
        names = re.findall(r"^file (\S+) .*type [bi]", (folder / MANIFEST).read_text(), re.M)
        return [folder / MANIFEST.with_name(name) for name in names]
    return [folder / "appendonly.aof"]


def has_data(folder: Path) -> bool:
    """Redis goes on acknowledging writes to files that have been removed, so their names are watched here."""
    with suppress(FileNotFoundError):
        return folder.samefile(".") and all(path.exists() for path in log_files(folder))
    return False


def drop_unwritten_tail() -> None:
    """A power cut can leave a file longer, with zeros where its last write never arrived. Redis would not start on it.

    No reply waited on that write. Redis itself drops the piece of a command that may come before the zeros.
    """
    path = log_files(Path())[-1]
    with suppress(FileNotFoundError), path.open("r+b") as log:
        size = end = log.seek(0, os.SEEK_END)
        last = b""
        while end and not last:
            start = log.seek(max(end - 2**16, 0))
            last = log.read(end - start).rstrip(b"\0")
            end = start + len(last)
        # Before Redis 7 the one file may end in a snapshot, and a zero there can be part of its checksum.
        if end < size and (MANIFEST.exists() or last.endswith(b"\n") or not end):
            log.truncate(end)
            print(f"Dropped {size - end} zero bytes from the end of {path}, as a power cut leaves them.", flush=True)


def keep(service: int, command: list[str]) -> None:
    import fcntl  # Windows has none, and never gets here.

    folder = Path.cwd()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with Path("redis.lock").open("w") as lock:
        # Redis inherits the lock, so two servers never write one log, even while the older is still stopping.
        fcntl.flock(lock, fcntl.LOCK_EX)
        drop_unwritten_tail()
        redis = subprocess.Popen(command, pass_fds=[lock.fileno()], preexec_fn=_end_with_parent)
        try:
            Path("redis.pid").write_text(f"{redis.pid}\n")
            expects_data_at = time.monotonic() + CREATE_SECONDS
            while os.getppid() == service and redis.poll() is None:
                # Asked twice, since a rewrite of the log may have replaced its files in between.
                if has_data(folder) or has_data(folder):
                    expects_data_at = 0
                elif time.monotonic() > expects_data_at:
                    redis.kill()
                    sys.exit(DATA_REMOVED)
                time.sleep(0.05)
        finally:
            redis.terminate()
            try:
                redis.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                redis.kill()  # Safe: every acknowledged write is already on disk.
                redis.wait()


if __name__ == "__main__":
    keep(int(sys.argv[1]), sys.argv[2:])
