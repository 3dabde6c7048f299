"""The table page. It is static files, and plays through the public routes like any other client."""

from pathlib import Path

from flask import Flask, Response, send_from_directory

_FOLDER = Path(__file__).parents[1] / "web"
# Windows takes media types from its registry, where .js is often plain text, which a browser will not run.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types picture"
)
_HEADERS = {"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


def install(app: Flask) -> None:
    @app.get("/")
    @app.get("/web/<name>")
    def page(name: str = "index.html") -> Response:
        response = send_from_directory(_FOLDER, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix))
        response.headers.update(_HEADERS)
        return response
