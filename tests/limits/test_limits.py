"""No request breaks a worker that the system would end at 600 MB, or at 30 seconds of CPU for one request."""

import gc
import json
import resource
import weakref
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tabletop_referee.drawing.images import image
from tabletop_referee.registry import GAMES
from tests.limits.requests import heaviest, past_a_limit
from tests.playing import as_data, playout
from tests.servers import referee_server, wait_for

needs_linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to cap another process")


@pytest.fixture
def post():
    with referee_server(REFEREE_RATE_LIMIT="off") as service:
        [worker] = wait_for(lambda: service.worker_pids)
        resource.prlimit(worker, resource.RLIMIT_DATA, (600 * 2**20,) * 2)

        def post(request):
            ticks = Path(f"/proc/{worker}/stat").read_text().rpartition(")")[2].split()[11:13]
            resource.prlimit(worker, resource.RLIMIT_CPU, (sum(map(int, ticks)) // 100 + 30, resource.RLIM_INFINITY))
            with closing(HTTPConnection("127.0.0.1", service.port)) as connection:
                connection.request("POST", request.path, request.body)
                response = connection.getresponse()
                return None if response.status == 200 and response.read() else json.load(response)

        yield post
        assert service.worker_pids == [worker]


@needs_linux
def test_past_a_limit_the_refusal_names_it(post):
    for request, code, words in past_a_limit():
        problem = post(request)
        assert (problem["code"], words in problem["detail"]) == (code, True), problem


@needs_linux
@pytest.mark.slow
def test_within_the_limits_the_heaviest_requests_are_answered(post):
    for name, request in heaviest().items():
        problem = post(request)
        assert problem is None or problem["code"] == "too-complex", (name, problem)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_nothing_keeps_a_custom_board_once_others_have_taken_its_place(game):
    def board_in_play(name):
        components = as_data(game.boards.components(game.boards.names[0])) | {"name": name}
        *_, last = playout(game, {"components": components}, steps=3, skill=1)
        image(game, last.position, last.position.to_act[0])
        return weakref.ref(last.position.board)

    boards = [board_in_play(f"number {number}") for number in range(9)]
    gc.collect()
    assert [board() is None for board in boards] == [True] + [False] * 8
