"""The preview's web server. It knows pages by name and never maps an address to a file of its own accord."""

import os
import shutil
import socketserver
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from io import BytesIO
from unicodedata import normalize
from urllib.parse import parse_qs, unquote, urlsplit

from ldk.commands.serve.preview import Preview, View
from ldk.site.index import INDEX
from ldk.site.templates import Templates, script

LOOPBACK = "127.0.0.1"
_EVENTS = "/.ldk/events"
_KEEP_ALIVE_SECONDS = 15
_GONE = View(None, "gone", ["There is no such page. If its deck was renamed, find it on the front page."], [])


class PreviewServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, port: int, preview: Preview) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.preview = preview
        self.templates = Templates([])

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab was closed
            sys.excepthook(*sys.exc_info())


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        # The notes are private, and any web site can point a name of its own at this machine.
        host = self.headers.get("Host", LOOPBACK).partition(":")[0].lower()
        if host not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, "The preview answers only to localhost")
        elif address.path == _EVENTS:
            self._send_versions(parse_qs(address.query).get("page", [""])[0])
        else:
            self._send_page(normalize("NFC", unquote(address.path)).removeprefix("/") or INDEX)

    do_HEAD = do_GET

    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def _send_page(self, name: str) -> None:
        preview = self.server.preview
        # A page's file is deleted only after its view has been replaced.
        with preview.changed:
            view = preview.views.get(name, _GONE)
            page = view.file.open("rb") if view.file else BytesIO()
        with page:
            self._send_headers(
                HTTPStatus.NOT_FOUND if view is _GONE else HTTPStatus.OK, "text/html; charset=utf-8"
            )
            if self.command == "HEAD":
                return
            shutil.copyfileobj(page, self.wfile, 1 << 20)
        addition = self.server.templates.render(
            "preview.html.j2", page=name, view=view, events=_EVENTS, script=script("preview")
        )
        self.wfile.write(addition.encode(errors="replace"))

    def _send_versions(self, name: str) -> None:
        """Server-sent events: the page's version, now and whenever it changes."""
        preview = self.server.preview

        def version() -> str:
            return preview.views.get(name, _GONE).version

        self._send_headers(HTTPStatus.OK, "text/event-stream")
        while self.command == "GET":
            sent = version()
            self.wfile.write(f"retry: 500\ndata: {sent}\n\n".encode())
            with preview.changed:
                if version() == sent:
                    preview.changed.wait(_KEEP_ALIVE_SECONDS)

    def _send_headers(self, status: HTTPStatus, content_type: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
