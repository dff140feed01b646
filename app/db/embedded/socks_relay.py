"""Reaching a conda channel through a SOCKS proxy, which the conda client cannot speak to."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit
from urllib.request import getproxies

import httpx

from app.text.loopback import is_loopback


def goes_through_socks(url: str) -> bool:
    proxies = getproxies()
    proxy = proxies.get(urlsplit(url).scheme) or proxies.get("all", "")
    return proxy.startswith("socks") and url.startswith("http") and not is_loopback(url)


@contextmanager
def relayed(url: str) -> Iterator[str]:
    """A URL on loopback that gives whatever lies under this one."""

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            try:
                answer = client.request(self.command, self.path)
            except httpx.HTTPError:
                self.send_error(HTTPStatus.BAD_GATEWAY)
                return
            self.send_response(answer.status_code)
            self.send_header("Content-Length", str(len(answer.content)))
            self.end_headers()
            self.wfile.write(answer.content)

        do_HEAD = do_GET

        def log_message(self, *_: object, **__: object) -> None:
            """Requests are no news."""

    for name in ("no_proxy", "NO_PROXY"):
        os.environ[name] = ",".join(filter(None, [getproxies().get("no"), "127.0.0.1"]))
    with (
        httpx.Client(base_url=url, follow_redirects=True, timeout=60) as client,
        ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
