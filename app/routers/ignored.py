"""Naming the fields of a request that had no effect, so that a misspelling does not go unseen."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args
from urllib.parse import quote

from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from pydantic import AliasChoices, BaseModel
from starlette.requests import Request

HEADER = "Banz-Ignored"

_NAMED_AT_MOST = 20
_NAME_CHARS = 64


def ignored_fields(request: Request, document: Any) -> str:
    """Of the query and of the JSON body, where a nested field reads `messages.name`."""
    route = request.scope.get("route")
    if not isinstance(route, APIRoute):
        return ""
    names: list[str] = []
    if request.scope["query_string"]:
        known = set(_query_names(route.dependant))
        names += [name for name in request.query_params if name not in known]
    if route.body_field:
        names += _unknown(document, _model_in(route.body_field.field_info.annotation))
    elif isinstance(document, dict):
        names += document
    named = list(dict.fromkeys(names))[:_NAMED_AT_MOST]
    return ", ".join(quote(name[:_NAME_CHARS], errors="replace") for name in named)


def _query_names(dependant: Dependant) -> Iterator[str]:
    for parameter in dependant.query_params:
        model = _model_in(parameter.field_info.annotation)
        yield from _fields_of(model) if model else [parameter.alias]
    for inner in dependant.dependencies:
        yield from _query_names(inner)


def _unknown(value: Any, model: type[BaseModel] | None) -> Iterator[str]:
    if model is None or model.model_config.get("extra") in ("allow", "forbid"):
        return
    fields = _fields_of(model)
    for one in value if isinstance(value, list) else [value]:
        for name, inner in one.items() if isinstance(one, dict) else ():
            if name in fields:
                yield from (f"{name}.{nested}" for nested in _unknown(inner, fields[name]))
            else:
                yield name


@cache
def _fields_of(model: type[BaseModel]) -> dict[str, type[BaseModel] | None]:
    """Each name that the model takes, with the model of what it holds."""
    fields = {}
    for name, field in model.model_fields.items():
        alias = field.validation_alias
        for spelling in alias.choices if isinstance(alias, AliasChoices) else [alias or name]:
            fields[str(spelling)] = _model_in(field.annotation)
    return fields


def _model_in(annotation: Any) -> type[BaseModel] | None:
    """Also inside a list or a union."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
