"""A stand-in for a Qdrant server: the calls that banz makes, and no others.

Requests must pass qdrant-client's models, which are generated from Qdrant's OpenAPI file and
forbid unknown fields. Error statuses and bodies follow Qdrant's `src/actix/helpers.rs`.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from qdrant_client import models
from starlette.requests import ClientDisconnect

from app.inference.embedder import Vectors

REQUEST_BYTES = 32 << 20


@dataclass
class Collection:
    settings: models.CreateCollection
    size: int
    indexes: dict[str, Any] = field(default_factory=dict)
    points: dict[int, tuple[dict[str, Any], Vectors]] = field(default_factory=dict)

    def vectors(self, rows: Any) -> Vectors:
        vectors = np.array(rows, np.float32)
        if vectors.ndim != 2 or vectors.shape[1] != self.size:
            raise HTTPException(400, "Wrong input: Vector dimension error")
        return vectors


def error_reply(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"status": {"error": message}, "time": 0.0}, status, headers)


def reply(result: Any) -> Response:
    return JSONResponse({"result": result, "status": "ok", "time": 0.0})


class QdrantDouble:
    def __init__(self, api_key: str | None = None) -> None:
        self.api_key = api_key
        self.collections: dict[str, Collection] = {}
        self.interfere: Callable[[Request], Response | None] = lambda _: None
        self.nearest = _scan
        self.app = FastAPI(exception_handlers={HTTPException: _as_error_reply})
        self.app.middleware("http")(self._admit)
        for method, path, handler in (
            ("PUT", "", self._create),
            ("DELETE", "", self._drop),
            ("GET", "/exists", self._exists),
            ("PUT", "/index", self._create_index),
            ("PUT", "/points", self._upsert),
            ("POST", "/points/delete", self._delete),
            ("POST", "/points/count", self._count),
            ("POST", "/points/scroll", self._scroll),
            ("POST", "/points/query", self._query),
            ("POST", "/points/query/batch", self._query_batch),
        ):
            self.app.add_api_route("/collections/{name}" + path, handler, methods=[method])

    async def _admit(
        self, request: Request, proceed: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        try:
            size = len(await request.body())
        except ClientDisconnect:
            return Response(status_code=400)
        if self.api_key and request.headers.get("api-key") != self.api_key:
            return PlainTextResponse("Invalid API key or JWT", 401)
        if size > REQUEST_BYTES:
            return error_reply(400, "Payload error: JSON payload is larger than allowed")
        return self.interfere(request) or await proceed(request)

    def _named(self, name: str) -> Collection:
        if name not in self.collections:
            raise HTTPException(404, f"Not found: Collection `{name}` doesn't exist!")
        return self.collections[name]

    async def _create(self, name: str, body: models.CreateCollection) -> Response:
        if name in self.collections:
            raise HTTPException(409, f"Wrong input: Collection `{name}` already exists!")
        assert isinstance(body.vectors, models.VectorParams)
        self.collections[name] = Collection(body, body.vectors.size)
        return reply(True)

    async def _drop(self, name: str) -> Response:
        return reply(self.collections.pop(name, None) is not None)

    async def _exists(self, name: str) -> Response:
        return reply({"exists": name in self.collections})

    async def _create_index(
        self, name: str, body: models.CreateFieldIndex, wait: bool = False
    ) -> Response:
        self._named(name).indexes[body.field_name] = body.field_schema
        return _updated(wait)

    async def _upsert(self, name: str, body: models.PointsList, wait: bool = False) -> Response:
        collection = self._named(name)
        collection.points |= {
            int(point.id): (point.payload or {}, collection.vectors(point.vector))
            for point in body.points
        }
        return _updated(wait)

    async def _delete(self, name: str, body: models.PointIdsList, wait: bool = False) -> Response:
        points = self._named(name).points
        for number in body.points:
            points.pop(int(number), None)
        return _updated(wait)

    async def _count(self, name: str, body: models.CountRequest) -> Response:
        return reply({"count": len(self._named(name).points)})

    async def _scroll(self, name: str, body: models.ScrollRequest) -> Response:
        points, limit = self._named(name).points, body.limit or 10
        numbers = sorted(number for number in points if number >= int(body.offset or 0))
        page = [
            {
                "id": number,
                "payload": points[number][0] if body.with_payload is not False else None,
                "vector": points[number][1].tolist() if body.with_vector else None,
            }
            for number in numbers[:limit]
        ]
        return reply({"points": page, "next_page_offset": next(iter(numbers[limit:]), None)})

    async def _query(self, name: str, body: models.QueryRequest) -> Response:
        return reply(self._answer(name, body))

    async def _query_batch(self, name: str, body: models.QueryRequestBatch) -> Response:
        return reply([self._answer(name, request) for request in body.searches])

    def _answer(self, name: str, request: models.QueryRequest) -> dict[str, Any]:
        found = self.nearest(self._named(name), request.model_dump(exclude_none=True))
        return {"points": [{"id": n, "version": 0, "score": score} for n, score in found]}


def _scan(collection: Collection, asked: dict[str, Any]) -> list[tuple[int, float]]:
    query = collection.vectors(asked["query"]["nearest"])
    # As in Qdrant, no condition means every point.
    conditions = asked.get("filter", {}).get("must", [])
    scored = [
        (number, float((query @ vectors.T).max(axis=1).sum()))
        for number, (payload, vectors) in collection.points.items()
        if all(payload.get(each["key"]) in each["match"]["any"] for each in conditions)
    ]
    return sorted(scored, key=lambda hit: -hit[1])[: asked.get("limit", 10)]


def _updated(wait: bool) -> Response:
    return reply({"operation_id": 0, "status": "completed" if wait else "acknowledged"})


async def _as_error_reply(_: Request, error: Any) -> Response:
    return error_reply(error.status_code, error.detail)
