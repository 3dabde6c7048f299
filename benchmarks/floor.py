"""A bare Flask echo, to run on gunicorn's gevent worker as it comes."""

from flask import Flask, Response, jsonify, request

app = Flask(__name__)


@app.post("/<path:_>")
def echo(_: str) -> Response:
    return jsonify(request.get_json())
