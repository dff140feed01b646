"""Errors in the API's own shape, so that the page treats the workbench's like the server's."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.device.errors import DeviceError, NotLoggedIn


def problem(status: int, code: str, detail: str, **facts: object) -> Response:
    title = HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail}
    return JSONResponse(body | facts, status, media_type="application/problem+json")


async def _answer(_: Request, error: Exception) -> Response:
    match error:
        case NotLoggedIn():
            # Not 401: the browser's own key is good, and it must not be signed out.
            return problem(HTTPStatus.BAD_GATEWAY, error.code, error.detail)
        case DeviceError():
            return problem(error.status, error.code, error.detail)
        case HTTPException():
            status = HTTPStatus(error.status_code)
            return problem(status, status.name.lower(), error.detail)
        case RequestValidationError():
            faults = [
                {
                    "field": str(one["loc"][-1]),
                    "message": one["msg"],
                    "code": one["type"],
                    "params": jsonable_encoder(one.get("ctx")),
                }
                for one in error.errors()
            ]
            detail = "; ".join(f"{fault['field']}: {fault['message']}" for fault in faults)
            return problem(HTTPStatus.UNPROCESSABLE_ENTITY, "invalid", detail, errors=faults)
        case _:
            return problem(HTTPStatus.INTERNAL_SERVER_ERROR, "file_error", str(error))


def install(app: FastAPI) -> None:
    for kind in (DeviceError, HTTPException, RequestValidationError, OSError):
        app.add_exception_handler(kind, _answer)
