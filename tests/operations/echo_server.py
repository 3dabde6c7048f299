"""`echo_server.py PORT CLIENT_SECONDS`: a tiny app under the service's own gunicorn configuration."""

import sys

from tabletop_referee.server.arbiter import run
from tabletop_referee.server.listener import listen
from tabletop_referee.server.worker import PatientWorker


def echo(environ, start_response):
    body = b"x" * 2**25 if environ["PATH_INFO"] == "/large" else environ["wsgi.input"].read()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


if __name__ == "__main__":
    PatientWorker.client_seconds = float(sys.argv[2])
    run(echo, listen("127.0.0.1", int(sys.argv[1])), workers=1, worker_connections=60, threads=2)
