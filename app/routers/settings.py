from fastapi import APIRouter

from app.routers.dependencies import CurrentCaller, Transaction
from app.schemas.settings import Settings, SettingsUpdate
from app.services.accounts import settings

router = APIRouter(prefix="/v1/settings", tags=["settings"])


@router.get("")
async def get_settings(caller: CurrentCaller) -> Settings:
    return caller.settings


@router.patch("")
async def update_settings(
    caller: CurrentCaller, session: Transaction, changes: SettingsUpdate
) -> Settings:
    return await settings.change(session, caller, changes)
