"""The timer that stops work, counted in CPU time so that a busy machine changes nothing."""

import gc
import subprocess
import sys
import time
from contextlib import suppress
from contextvars import Context, ContextVar

import pytest

from tabletop_referee import cpu_limit
from tabletop_referee.cpu_limit import CpuLimit
from tabletop_referee.engine.refusals import Refusal

WORK = """
def work(seconds, then=lambda: None):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        sum(range(1000))
    then()
"""


def work_in(module):
    """A function that burns CPU, as if it were written in that module."""
    exec(WORK, names := {"__name__": module, "time": time})
    return names["work"]


work = work_in("tabletop_game_a")


def test_a_loop_that_swallows_errors_is_stopped_with_the_advice():
    with pytest.raises(Refusal, match=r"over 0\.05 s of work\. Send less\.") as refusal, CpuLimit(0.05, "Send less."):
        for _ in range(2):
            with suppress(Exception):
                work(1)
    assert refusal.value.code == "too-complex"


def test_waiting_and_an_inner_limits_work_are_not_charged():
    with CpuLimit(0.1) as outer:
        time.sleep(0.15)
        with pytest.raises(Refusal), CpuLimit(0.15):
            work(2)
    assert outer.used < 0.1


def test_the_store_is_never_interrupted_but_a_rule_that_it_calls_is():
    in_the_store, done = work_in("tabletop_referee.sessions.store"), []
    with pytest.raises(Refusal), CpuLimit(0.02):
        in_the_store(0.1, lambda: (done.append("commit"), work(2), done.append("rule")))
    assert done == ["commit"]


def test_a_stored_step_gets_a_whole_allowance_for_its_reply():
    with CpuLimit(0.15):
        work_in("tabletop_referee.sessions.store")(0.2, cpu_limit.renew)
        work(0.05)
    with pytest.raises(Refusal, match="already added to the log"), CpuLimit(0.02):
        cpu_limit.renew()
        work(2)


def test_a_limit_is_gone_though_it_was_read_in_a_garbage_collection_as_it_ended():
    """A tick does so in a finalizer. On Python 3.11 the next could then find the limit after it was freed."""

    def read(*_):
        cpu_limit.share_used()

    def shares_left():
        ContextVar("as Flask has").set(None)
        shares, limits = set(), [CpuLimit(100) for _ in range(20)]
        for limit in limits:
            with limit:
                limit.used = 1
            shares.add(cpu_limit.share_used())
        return shares

    thresholds = gc.get_threshold()
    gc.callbacks.append(read), gc.set_threshold(1, 10**6)
    try:
        assert Context().run(shares_left) == {0}
    finally:
        gc.callbacks.remove(read), gc.set_threshold(*thresholds)


def test_it_works_where_there_is_no_timer_signal():
    program = """
import signal
del signal.setitimer
from tabletop_referee.cpu_limit import CpuLimit
with CpuLimit(0.05):
    while True:
        pass
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert "This request needs over 0.05 s of work." in done.stderr
