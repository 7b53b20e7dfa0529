"""The explorer's server, which listens on the loopback interface alone."""

import contextlib
import errno
import json
import os
import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from jinja2 import ChoiceLoader, FileSystemLoader

from finvec.apps.explore import answers
from finvec.errors import FinvecError, describe
from finvec.report.typeset.templates import PAGES
from finvec.usage.lemmatized import Lemmatized
from finvec.vectors.model import Vectors

HOST = "127.0.0.1"
QUESTIONS = ("/similar", "/analogy", "/axis", "/map", "/uses")
TICKED = 4
"""The number of models that are asked, unless the address names others."""
LONGEST_QUERY = 4000
"""In characters."""
MAP_SIDES = range(100, 5001)
"""In pixels."""


class Explorer(ThreadingHTTPServer):
    """The server takes its port at once, so that a port in use is known before the models are read for `offer`."""

    allow_reuse_address = os.name != "nt"  # on Windows, it would let two servers share a port
    request_queue_size = 64  # the page asks all of its models at once

    def __init__(self, port: int) -> None:
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            cause = "is in use, perhaps by another explorer" if error.errno == errno.EADDRINUSE else "cannot be opened"
            raise FinvecError(f"port {port} {cause}. Choose another with --port, or any with --port 0.") from error
        self.url = f"http://{HOST}:{self.server_port}/"
        self.nonce = secrets.token_urlsafe()
        self.models: Mapping[str, Vectors] = {}
        self.page = ""
        self._open_collection: Callable[[Vectors], Lemmatized] | None = None
        self._indexing = threading.Lock()

    def offer(
        self, models: Mapping[str, Vectors], open_collection: Callable[[Vectors], Lemmatized] | None = None
    ) -> None:
        """Make the page for these models, by their names. `open_collection` indexes the user's text for a model."""
        if open_collection:
            self._open_collection = cache(open_collection)
            self.collection(next(iter(models.values())))  # now, so that a fault in it is told in the terminal
        for vectors in list(models.values())[:TICKED]:
            # One search now, so that the first question waits for neither the index nor the disk.
            vectors.nearest(vectors.matrix[vectors.index[vectors.words[0]]])
        assert PAGES.loader
        templates = PAGES.overlay(loader=ChoiceLoader([FileSystemLoader(Path(__file__).parent / "page"), PAGES.loader]))
        page = templates.get_template("explorer.html")
        self.page = page.render(models=list(models), ticked=TICKED, nonce=self.nonce, has_collection=open_collection)
        self.models = models

    def collection(self, vectors: Vectors) -> Lemmatized:
        if not self._open_collection:
            raise FinvecError("The explorer was not started with --collection.")
        with self._indexing:
            return self._open_collection(vectors)


def _side(pixels: str) -> int:
    with contextlib.suppress(ValueError):
        if int(pixels) in MAP_SIDES:
            return int(pixels)
    raise FinvecError(f"A side of a map is from {MAP_SIDES[0]} to {MAP_SIDES[-1]} pixels.")


def _answer(server: Explorer, question: str, vectors: Vectors, query: Mapping[str, str]) -> Any:
    """One of the dataclasses of `answers`."""
    text, poles = query.get("text", ""), query.get("poles", "")
    if max(len(text), len(poles)) > LONGEST_QUERY:
        raise FinvecError(f"The limit is {LONGEST_QUERY} characters.")
    if question == "/similar":
        return answers.similar(vectors, text)
    if question == "/analogy":
        return answers.analogy(vectors, text)
    if question == "/axis":
        return answers.axis(vectors, poles, text.split())
    if question == "/uses":
        return answers.uses(vectors, server.collection(vectors), text)
    return answers.word_map(vectors, text.split(" "), _side(query.get("width", "")), _side(query.get("height", "")))


class _Handler(BaseHTTPRequestHandler):
    server: Explorer

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the page hangs up on a question that a newer one has replaced
            super().handle()

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        vectors = self.server.models.get(query.get("model", ""))
        # Another site's page can reach this port under its own host name, by pointing that name here.
        if self.headers.get("Host", "").partition(":")[0] not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif url.path == "/":
            self._send(self.server.page, "text/html")
        elif url.path not in QUESTIONS or vectors is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            try:
                answer = asdict(_answer(self.server, url.path, vectors, query))
            except (FinvecError, OSError) as error:
                answer = {"error": describe(error)}
            self._send(json.dumps(answer), "application/json")

    def _send(self, text: str, kind: str) -> None:
        own = f"'nonce-{self.server.nonce}'"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")  # the next explorer on this port may have other models
        self.send_header(
            "Content-Security-Policy",
            f"default-src 'none'; connect-src 'self'; img-src data:; script-src {own}; style-src {own}; "
            "frame-ancestors 'none'",
        )
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: object) -> None:
        """Queries are not logged."""
