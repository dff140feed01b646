"""Serving the memory page's files, for the server and for the workbench."""

from pathlib import Path
from typing import Literal

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FILES = Path(__file__).with_name("static")

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With no policy to make trusted values, the browser refuses to turn any string into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Always revalidated, so that an upgrade never mixes old and new modules.
    "Cache-Control": "no-cache",
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def page_routes(host: Literal["server", "workbench"]) -> list[BaseRoute]:
    """They claim only `/` and `/page/…`, so other paths keep the API's own 404."""
    html = (_FILES / "index.html").read_text(encoding="utf-8")
    html = html.replace('data-host="server"', f'data-host="{host}"')

    async def show_page(_: Request) -> Response:
        return HTMLResponse(html, headers=_HEADERS)

    return [Route("/", show_page), Mount("/page", _Files(directory=_FILES))]
