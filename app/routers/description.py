"""The OpenAPI description, completed with what holds for every operation."""

from collections.abc import Iterable, Iterator
from http import HTTPStatus
from typing import Any, TypeAlias

from fastapi import FastAPI

from app.routers.problems import MEDIA_TYPE

Json: TypeAlias = dict[str, Any]

_PROBLEM = {"$ref": "#/components/schemas/Problem"}
_ERRORS_WITH_A_TOKEN = ("400", "401", "403", "404", "422", "429", "503")
_ACT_AS = {
    "name": "Banz-Act-As",
    "in": "header",
    "required": False,
    "description": "For service tokens: the id, external id or name of the user to act for."
    " With `end_users`, your own id for them, in UTF-8.",
    "schema": {"type": "string"},
}
_PLAIN_EXAMPLES: Json = {
    "uuid": "7b0c1d52-3f4e-4a8b-9c6d-2e1f0a9b8c7d",
    "date-time": "2026-03-10T08:30:00Z",
    "string": "text",
    "integer": 1,
    "number": 0.8,
    "boolean": False,
}


def operations(description: Json) -> Iterator[Json]:
    for path in description["paths"].values():
        yield from path.values()


def operation_ids(app: FastAPI) -> set[str]:
    return {operation["operationId"] for operation in operations(app.openapi())}


def complete(description: Json) -> Json:
    schemas = description["components"]["schemas"]
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    for schema in schemas.values():
        _drop_titles(schema.get("properties", {}).values())
    for operation in operations(description):
        operation["summary"] = operation["summary"].capitalize()
        _drop_titles(parameter["schema"] for parameter in operation.get("parameters", []))
        responses = operation["responses"]
        errors = {status for status in responses if status >= "400"}
        if "security" in operation:
            errors.update(_ERRORS_WITH_A_TOKEN)
            # Elsewhere an example would suggest that every caller sends it.
            shown = {"example": "customer-42"} if operation["operationId"] == "delete_me" else {}
            operation.setdefault("parameters", []).append(_ACT_AS | shown)
        if "requestBody" in operation:
            errors.update(("408", "413"))
            _add_example(operation["requestBody"], schemas, only_required=True)
        for status in responses.keys() - errors:
            _add_example(responses[status], schemas, only_required=False)
        for status in errors:
            responses[status] = {
                "description": HTTPStatus(int(status)).phrase,
                "content": {MEDIA_TYPE: {"schema": _PROBLEM}},
            }
        operation["responses"] = dict(sorted(responses.items()))
        for parameter in operation.get("parameters", []):
            if parameter["in"] == "path" and parameter["schema"].get("format") == "uuid":
                parameter["example"] = _PLAIN_EXAMPLES["uuid"]
    return description


def _drop_titles(fields: Iterable[Json]) -> None:
    """They only repeat the name, and generators make a comment of each: "Scope Id"."""
    for field in fields:
        field.pop("title", None)


def _add_example(body: Json, schemas: Json, *, only_required: bool) -> None:
    """Put together from the fields' own examples, so that it cannot drift from the schema."""

    def example(schema: Json) -> Any:
        if "examples" in schema:
            return schema["examples"][0]
        if "$ref" in schema:
            return example(schemas[schema["$ref"].rpartition("/")[2]])
        if "anyOf" in schema:
            return example(schema["anyOf"][0])
        if "properties" in schema:
            fields = schema["properties"]
            shown = schema.get("required", list(fields)[:1]) if only_required else fields
            return {name: example(fields[name]) for name in shown}
        if "items" in schema:
            return [example(schema["items"])]
        if "const" in schema or "enum" in schema:
            return schema.get("enum", [schema.get("const")])[0]
        return _PLAIN_EXAMPLES.get(schema.get("format") or schema.get("type", ""))

    if content := body.get("content", {}).get("application/json"):
        content["example"] = example(content["schema"])
