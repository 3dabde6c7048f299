"""`python -m benchmarks.floor PORT`: a bare Flask echo behind the service's own front and workers."""

import sys

from flask import Flask, Response, jsonify, request
from tabletop_referee.api.terms import Terms
from tabletop_referee.server.connection import Connections
from tabletop_referee.server.front import Front

from tabletop_referee.logs import log_as_json
from tabletop_referee.server import arbiter, memory
from tabletop_referee.server.listener import listen
from tabletop_referee.settings import Settings

app = Flask(__name__)


@app.post("/<path:_>")
def echo(_: str) -> Response:
    return jsonify(request.get_json())


if __name__ == "__main__":
    terms = Terms(may_use_loop=True)
    log_as_json("info")
    memory.settle()
    listener = listen("127.0.0.1", int(sys.argv[1]))
    arbiter.run(Front(app, lambda *_: terms), listener, Connections(), Settings().workers)
