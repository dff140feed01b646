"""The HTTP application."""

from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from app.mcp.http import McpEndpoint
from app.routers import (
    accounts,
    description,
    events,
    health,
    learning,
    memories,
    problems,
    recall,
    reviews,
    scopes,
    settings,
    tools,
    transfer,
    versions,
)
from app.routers.middleware import Guard, Observer
from app.services.admission import Admission
from app.services.runtime import Runtime
from app.web.page import page_routes

# Recall comes first, since routes are tried in order.
_ROUTERS = (
    recall, memories, versions, learning, reviews, tools, transfer, settings, scopes, accounts,
    events, health,
)  # fmt: skip


def create_app(runtime: Runtime | None) -> FastAPI:
    """Without a runtime, the app can only describe itself."""
    mcp = McpEndpoint()
    app = FastAPI(
        title="banz memory",
        summary="Long-term memory for AI agents.",
        version=version("banz-memory"),
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
        # These pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=mcp.lifespan,
    )
    app.state.runtime = runtime
    for module in _ROUTERS:
        app.include_router(module.router)
    app.router.routes.append(mcp.route)
    app.router.routes.extend(page_routes("server"))
    problems.install(app)
    if runtime:
        app.state.admission = Admission(runtime.config.requests_per_minute, runtime.disk)
        app.add_middleware(Guard, max_requests=runtime.config.max_requests)
    app.add_middleware(Observer)

    generate = app.openapi

    @cache
    def describe() -> dict[str, Any]:
        return description.complete(generate())

    app.openapi = describe  # type: ignore[method-assign]
    return app
