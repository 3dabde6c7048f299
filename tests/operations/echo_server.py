"""`echo_server.py PORT CLIENT_SECONDS CONNECTIONS`: a tiny app behind the service's own front."""

import asyncio
import sys

from flask import Flask, Response, request

from tabletop_referee import budget
from tabletop_referee.api import middleware, request_log
from tabletop_referee.api.terms import Terms
from tabletop_referee.logs import log_as_json
from tabletop_referee.server.arbiter import run
from tabletop_referee.server.connection import Connections
from tabletop_referee.server.front import Front
from tabletop_referee.server.listener import listen
from tabletop_referee.settings import Settings

LIMIT = 4 * 2**20

app = Flask(__name__)
middleware.install(app, [request_log.recorder(Settings())], None)
waiters, pieces_made, working, news = set(), [], set(), []


@app.route("/", methods=["GET", "POST"])
def echo():
    return ("too large", 413) if (request.content_length or 0) > LIMIT else request.get_data()


@app.get("/large")
def large():
    return b"x" * 2**25


@app.get("/pieces")
def pieces():
    def make(count):
        for number in range(count):
            pieces_made.append(number)
            yield b"x" * 2**20

    return Response(make(int(request.args.get("count", 1000))))


@app.get("/wait")
def wait():
    """Waits for `runs` pieces of news, or for `seconds`."""
    runs = request.environ["runs"] = request.environ.get("runs", 0) + 1
    seconds = float(request.args.get("seconds", 600))
    if runs > int(request.args.get("runs", 1)):
        return f"news on run {runs}"

    async def park():
        waiters.add(woken := asyncio.get_running_loop().create_future())
        try:
            return await asyncio.wait_for(woken, seconds)
        except TimeoutError:
            return False
        finally:
            waiters.discard(woken)

    request.environ[middleware.PARK] = park
    return "nothing"


@app.get("/wake")
def wake():
    for woken in list(waiters):
        woken.get_loop().call_soon_threadsafe(woken.set_result, True)
    return ""


@app.get("/work/<name>")
def work(name):
    """Says that it is light, and spins until /finish."""
    with budget.Budget(600, request.environ[middleware.TRIAL]):
        if not request.environ[middleware.TRIAL]:
            working.add(name)
        while not news:
            budget.checkpoint()
    return name


@app.get("/finish")
def finish():
    news.append(True)
    return ""


@app.get("/counts")
def counts():
    return {"waiters": len(waiters), "pieces": len(pieces_made), "working": sorted(working)}


if __name__ == "__main__":
    port, client_seconds, most = map(int, sys.argv[1:])
    log_as_json("info")
    front = Front(app, lambda method, path: Terms(LIMIT, may_use_loop=True), proxies=1)
    run(front, listen("127.0.0.1", port), Connections(most, client_seconds), workers=1)
