from fastapi import APIRouter

from app.routers.dependencies import CurrentCaller, CurrentRuntime, Transaction
from app.schemas.settings import Settings, SettingsUpdate
from app.services.accounts import settings

router = APIRouter(prefix="/v1/settings", tags=["settings"])


@router.get("")
async def get_settings(caller: CurrentCaller, runtime: CurrentRuntime) -> Settings:
    return settings.in_force(caller.settings, runtime.config)


@router.patch("")
async def update_settings(
    caller: CurrentCaller, runtime: CurrentRuntime, session: Transaction, changes: SettingsUpdate
) -> Settings:
    return await settings.change(session, runtime.config, caller, changes)
