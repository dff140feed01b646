from typing import Annotated

from fastapi import APIRouter, Query

from app.routers.dependencies import CurrentCaller, CurrentRuntime
from app.schemas.events import EventPage, EventQuery
from app.services import events

router = APIRouter(prefix="/v1/events", tags=["events"])


@router.get("")
async def list_events(
    caller: CurrentCaller, runtime: CurrentRuntime, asked: Annotated[EventQuery, Query()]
) -> EventPage:
    """Changes in readable scopes, in order and with none skipped."""
    return await events.list_events(runtime.db, runtime.signals, caller, asked)
