from functools import partial
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Request

from app.routers.dependencies import CurrentCaller, CurrentIdempotency, CurrentRuntime, Transaction
from app.routers.description import operation_ids
from app.routers.problems import may_fail
from app.schemas import accounts as schemas
from app.schemas.common import PageQuery
from app.services.accounts import end_users, sign_in, tokens, users

router = APIRouter(prefix="/v1", tags=["accounts"])


@router.get("/me")
async def get_me(
    caller: CurrentCaller, runtime: CurrentRuntime, session: Transaction
) -> schemas.Me:
    return await users.me(session, caller, runtime.config)


@router.delete("/me", status_code=204)
async def delete_me(caller: CurrentCaller, session: Transaction) -> None:
    """Erase the end user named in `Banz-Act-As`, with their memories and conversations."""
    await end_users.erase(session, caller)


@router.get("/users")
async def list_users(
    caller: CurrentCaller, session: Transaction, asked: Annotated[schemas.UserQuery, Query()]
) -> schemas.UserPage:
    """Anyone may look up an exact name; an admin may list everyone."""
    return await users.find(session, caller, asked)


@router.post("/users", status_code=201, responses=may_fail(409))
async def create_user(
    caller: CurrentCaller,
    session: Transaction,
    new: schemas.UserCreate,
    idempotency: CurrentIdempotency,
) -> schemas.User:
    user_id = await idempotency.run(session, UUID, partial(users.create, session, caller, new))
    return await users.get(session, user_id)


@router.delete("/users/{user_id}", status_code=204, responses=may_fail(409))
async def delete_user(
    caller: CurrentCaller,
    session: Transaction,
    user_id: UUID,
    asked: Annotated[schemas.UserDeletion, Query()],
) -> None:
    """Erase a user with their personal memories, turns and tokens.

    Organizations with no other member go too. If others wrote in one, or one would be left
    without an admin, the answer is 409 and names it.
    """
    await users.erase(session, caller, user_id, asked)


@router.post("/users/{user_id}/tokens", status_code=201)
async def create_token(
    caller: CurrentCaller,
    session: Transaction,
    user_id: UUID,
    new: schemas.TokenCreate,
    idempotency: CurrentIdempotency,
) -> schemas.IssuedToken:
    return await tokens.issue(session, caller, user_id, new, idempotency)


@router.get("/users/{user_id}/tokens")
async def list_tokens(
    caller: CurrentCaller, session: Transaction, user_id: UUID, asked: Annotated[PageQuery, Query()]
) -> schemas.TokenPage:
    return await tokens.list_of(session, caller, user_id, asked)


@router.delete("/users/{user_id}/tokens/{token_id}", status_code=204)
async def revoke_token(
    caller: CurrentCaller, session: Transaction, user_id: UUID, token_id: UUID
) -> None:
    await tokens.revoke(session, caller, user_id, token_id)


@router.post("/service-tokens", status_code=201)
async def create_service_token(
    caller: CurrentCaller,
    session: Transaction,
    request: Request,
    new: schemas.ServiceTokenCreate,
    idempotency: CurrentIdempotency,
) -> schemas.IssuedToken:
    """A token that acts for the user named in `Banz-Act-As`. It is listed with the admin's."""
    return await tokens.issue_for_service(
        session, caller, new, operation_ids(request.app), idempotency
    )


@router.post("/sign-in/codes", status_code=201)
async def create_sign_in_code(caller: CurrentCaller, session: Transaction) -> schemas.SignInCode:
    """For a link to the memory page, `/#code=…`, that works once within an hour."""
    return await sign_in.create_code(session, caller.token_id)


@router.post("/sign-in", status_code=201, responses=may_fail(401, 503))
async def redeem_sign_in_code(
    session: Transaction, given: schemas.SignInCode
) -> schemas.IssuedToken:
    """Trade a one-time code for a token that lasts 30 days."""
    return await sign_in.redeem(session, given.code)
