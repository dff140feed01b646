import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request

from app.routers.dependencies import CurrentCaller, CurrentRuntime
from app.schemas.events import EventPage, EventQuery
from app.services import events

router = APIRouter(prefix="/v1/events", tags=["events"])


@router.get("")
async def list_events(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    request: Request,
    asked: Annotated[EventQuery, Query()],
) -> EventPage:
    """Changes in readable scopes, in order and with none skipped."""
    gone = asyncio.ensure_future(_hung_up(request))
    try:
        return await events.list_events(runtime.db, runtime.long_polls, caller, asked, gone)
    finally:
        gone.cancel()


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
