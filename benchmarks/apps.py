"""`python -m benchmarks.apps APP PORT WORKERS KIND`: the floor or the referee, on `sync` or `default` workers."""

import sys

from flask import Flask, Response, jsonify, request

from tabletop_referee.cli.serve import serve
from tabletop_referee.server import arbiter
from tabletop_referee.server.listener import listen


def floor() -> Flask:
    app = Flask(__name__)

    @app.post("/<path:_>")
    def echo(_: str) -> Response:
        return jsonify(request.get_json())

    return app


if __name__ == "__main__":
    name, port, workers, kind = sys.argv[1:]
    if kind == "sync":
        arbiter.OPTIONS.update(worker_class="sync", threads=1)
    if name == "floor":
        arbiter.run(floor(), listen("127.0.0.1", int(port)), int(workers))
    else:
        serve(["--port", port, "--workers", workers])
