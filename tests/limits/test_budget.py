"""When a request's work is stopped, and when it is not."""

from time import thread_time

import pytest

from tabletop_referee import budget
from tabletop_referee.budget import Budget, Outgrown, Trial
from tabletop_referee.engine.refusals import Refusal

SLICE = 0.01


def work(seconds):
    until = thread_time() + seconds
    while thread_time() < until:
        budget.checkpoint()


def test_code_that_catches_refusals_cannot_swallow_the_end_of_the_budget():
    with pytest.raises(Refusal, match="Send less") as refusal, Budget(SLICE):
        for _ in budget.within_budget(range(3), "Send less."):
            try:
                work(2 * SLICE)
            except Exception:
                continue
    assert refusal.value.code == "too-complex"


@pytest.mark.parametrize("breach", [lambda: work(2 * SLICE), budget.before_blocking, budget.before_long_work])
def test_a_trial_is_given_up_only_until_something_is_stored(breach):
    with pytest.raises(Outgrown), Budget(SLICE, Trial(SLICE, may_block=False)):
        breach()
    with Budget(SLICE, Trial(SLICE, may_block=False)):
        budget.after_storing()
        breach()


def test_on_the_loop_a_call_that_has_stored_something_goes_on_in_slices():
    pauses = []
    with Budget(SLICE, Trial(SLICE, may_block=False, wait_for=lambda pause: pauses.append(pause.close()))):
        budget.after_storing()
        work(10 * SLICE)
    assert 1 <= len(pauses) <= 10


def test_what_the_loop_does_while_a_call_waits_is_not_charged_to_it():
    def serve_others(reply):
        with Budget(10):
            work(20 * SLICE)
        return reply

    with Budget(10 * SLICE, Trial(10 * SLICE, may_block=False, wait_for=serve_others)):
        assert budget.awaiter()("the reply") == "the reply"
        budget.checkpoint()
