"""The workbench: the memory page on loopback, with this computer's side added."""

import socket
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress

import uvicorn
from fastapi import Depends, FastAPI

from app.web.page import page_routes
from app.workbench import device_routes, problems
from app.workbench.door import Door, OwnPageOnly
from app.workbench.relay import Relay


def create_app(door: Door) -> FastAPI:
    relay = Relay()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with aclosing(relay):
            yield

    app = FastAPI(openapi_url=None, redirect_slashes=False, lifespan=lifespan)
    with_key = [Depends(door.require_key)]
    app.add_api_route("/v1/sign-in", door.sign_in, methods=["POST"], status_code=201)
    app.add_api_route(
        "/v1/{path:path}",
        relay.forward,
        methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        dependencies=with_key,
    )
    app.include_router(device_routes.router, dependencies=with_key)
    app.router.routes.extend(page_routes("workbench"))
    problems.install(app)
    app.add_middleware(OwnPageOnly)
    return app


def serve(door: Door, listener: socket.socket) -> None:
    """Until Ctrl-C. There is no access log, since addresses hold what was searched for."""
    config = uvicorn.Config(
        create_app(door),
        log_level="warning",
        access_log=False,
        ws="none",
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
