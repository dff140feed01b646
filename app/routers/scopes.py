from functools import partial
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query

from app.routers.dependencies import CurrentCaller, CurrentIdempotency, CurrentRuntime, Transaction
from app.routers.problems import may_fail
from app.schemas import scopes as schemas
from app.services.accounts import members, scopes

router = APIRouter(prefix="/v1/scopes", tags=["scopes"])


@router.get("")
async def list_scopes(
    caller: CurrentCaller, session: Transaction, asked: Annotated[schemas.ScopeQuery, Query()]
) -> schemas.ScopePage:
    """Every scope that the caller may read, parents before their children."""
    return await scopes.list_readable(session, caller, asked)


@router.post("", status_code=201)
async def create_scope(
    caller: CurrentCaller,
    session: Transaction,
    runtime: CurrentRuntime,
    new: schemas.ScopeCreate,
    idempotency: CurrentIdempotency,
) -> schemas.Scope:
    create = partial(scopes.create, session, caller, new, runtime.config)
    scope_id = await idempotency.run(session, UUID, create)
    return await scopes.get_created(session, caller, scope_id)


@router.get("/{scope_id}")
async def get_scope(caller: CurrentCaller, session: Transaction, scope_id: UUID) -> schemas.Scope:
    return await scopes.get(session, caller, scope_id)


@router.patch("/{scope_id}")
async def rename_scope(
    caller: CurrentCaller, session: Transaction, scope_id: UUID, changes: schemas.ScopeUpdate
) -> schemas.Scope:
    return await scopes.rename(session, caller, scope_id, changes.name)


@router.delete("/{scope_id}", status_code=204, responses=may_fail(409))
async def delete_scope(
    caller: CurrentCaller,
    session: Transaction,
    scope_id: UUID,
    asked: Annotated[schemas.ScopeDeletion, Query()],
) -> None:
    """With all beneath it. If they hold memories, `confirm` is needed."""
    await scopes.remove(session, caller, scope_id, asked)


@router.get("/{scope_id}/members")
async def list_members(
    caller: CurrentCaller,
    session: Transaction,
    scope_id: UUID,
    asked: Annotated[schemas.MemberQuery, Query()],
) -> schemas.MemberPage:
    return await members.list_of(session, caller, scope_id, asked)


@router.put("/{scope_id}/members/{user_id}", responses=may_fail(409))
async def set_member(
    caller: CurrentCaller,
    session: Transaction,
    scope_id: UUID,
    user_id: UUID,
    wanted: schemas.MemberUpdate,
) -> schemas.Member:
    return await members.set_role(session, caller, scope_id, user_id, wanted.role)


@router.delete("/{scope_id}/members/{user_id}", status_code=204, responses=may_fail(409))
async def remove_member(
    caller: CurrentCaller, session: Transaction, scope_id: UUID, user_id: UUID
) -> None:
    """Anyone may leave. Leaving an organization ends every role beneath it."""
    await members.remove(session, caller, scope_id, user_id)
