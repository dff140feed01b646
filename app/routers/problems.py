"""Every error as RFC 9457 problem+json."""

import errno
import logging
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from app.db.database import is_outage
from app.errors import BanzError, Invalid, Unavailable
from app.schemas.common import FieldError, Problem
from app.services.disk import disk_full
from app.text.normalize import clean

MEDIA_TYPE = "application/problem+json"

_ERRORS_LISTED = 20
_RETRY_SECONDS = 2
# Of what Pydantic knows about a fault, the parts that come from the schema and not from the input.
_BOUNDS = ("min_length", "max_length", "ge", "gt", "le", "lt", "expected", "limit")

log = logging.getLogger(__name__)


def may_fail(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`: the errors that it has beyond those of every route."""
    return {status: {"model": Problem} for status in statuses}


def answer_to(error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = _invalid(error)
    elif isinstance(error, OSError) and error.errno == errno.ENOSPC:
        error = disk_full()
    elif is_outage(error) and not isinstance(error, BanzError):
        error = Unavailable("The database is away or busy. Try again.", code="database_unavailable")
    if isinstance(error, BanzError):
        wording: dict[str, Any] = {"reason": error.reason, "params": error.params or None}
        return _problem(error.status, error.code, error.detail, **wording, **error.facts)
    if isinstance(error, HTTPException):
        # FastAPI wraps whatever is raised while it reads a body.
        if isinstance(error.__cause__, BanzError):
            return answer_to(error.__cause__)
        if error.status_code == HTTPStatus.BAD_REQUEST:
            return answer_to(Invalid("The body is not JSON in UTF-8.", reason="not_json"))
        answer = _problem(
            error.status_code, HTTPStatus(error.status_code).name.lower(), error.detail
        )
        answer.headers.update(error.headers or {})
        return answer
    log.error("A request failed.", exc_info=error)
    return _problem(500, "internal_error", "Something went wrong. The server's log has more.")


def install(app: FastAPI) -> None:
    async def handle(_: Request, error: Exception) -> Response:
        return answer_to(error)

    for kind in (BanzError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, handle)


def _invalid(error: RequestValidationError) -> Invalid:
    """Without the input, which may be large, private, or not even encodable."""
    errors = [
        FieldError(
            field=clean(".".join(map(str, each["loc"][1:] or each["loc"])))[:200],
            message=clean(each["msg"]).removeprefix("Value error, "),
            code=each["type"],
            params={name: bound for name, bound in each.get("ctx", {}).items() if name in _BOUNDS},
        )
        for each in error.errors()[:_ERRORS_LISTED]
    ]
    if error.errors()[0]["type"] == "json_invalid":
        return Invalid("The body is not JSON.", reason="not_json")
    detail = "; ".join(f"{each.field}: {each.message}" for each in errors)
    return Invalid(detail, reason="invalid_fields", errors=errors)


def _problem(
    status: int, code: str, detail: str, retry_after: int = _RETRY_SECONDS, **facts: Any
) -> Response:
    title = HTTPStatus(status).phrase
    facts.setdefault("reason", code)
    body = Problem(
        type="about:blank", title=title, status=status, code=code, detail=detail, **facts
    )
    headers = {}
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["Retry-After"] = str(retry_after)
    return Response(body.model_dump_json(exclude_none=True), status, headers, MEDIA_TYPE)
