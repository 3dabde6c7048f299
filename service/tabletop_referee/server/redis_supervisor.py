"""Runs the embedded Redis, and stops it when the service is gone: `redis_supervisor.py SERVICE_PID COMMAND...`.

A service that gets SIGKILL cannot clean up after itself, so this is a process of its own. It runs in the data folder,
with the standard library only. It ends when Redis does, and the service then starts another.
"""

import ctypes
import fcntl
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


def _end_with_parent() -> None:
    """Have the kernel stop Redis if the supervisor itself is killed, where the kernel can."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def drop_unwritten_tail() -> None:
    """A power cut can leave a file longer, with zeros where its last write never arrived. Redis would not start on it.

    No reply waited on that write. Redis itself drops the piece of a command that may come before the zeros.
    """
    manifest = Path("appendonlydir/appendonly.aof.manifest")
    newest = re.findall(r"^file (\S+) .*type i", manifest.read_text(), re.M)[-1:] if manifest.exists() else []
    path = manifest.with_name(*newest) if newest else Path("appendonly.aof")
    with suppress(FileNotFoundError), path.open("r+b") as log:
        size = end = log.seek(0, os.SEEK_END)
        last = b""
        while end and not last:
            start = log.seek(max(end - 2**16, 0))
            last = log.read(end - start).rstrip(b"\0")
            end = start + len(last)
        # Before Redis 7 the one file may end in a snapshot, and a zero there can be part of its checksum.
        if end < size and (newest or last.endswith(b"\n") or not end):
            log.truncate(end)
            print(f"Dropped {size - end} zero bytes from the end of {path}, as a power cut leaves them.", flush=True)


def keep(service: int, command: list[str]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with Path("redis.lock").open("w") as lock:
        # Redis inherits the lock, so two servers never write one log, even while the older is still stopping.
        fcntl.flock(lock, fcntl.LOCK_EX)
        drop_unwritten_tail()
        redis = subprocess.Popen(command, pass_fds=[lock.fileno()], preexec_fn=_end_with_parent)
        try:
            Path("redis.pid").write_text(f"{redis.pid}\n")
            while os.getppid() == service and redis.poll() is None:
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
