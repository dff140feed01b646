"""What programs rely on, and the changes to it that would break them."""

import click

from app.cli.main import main
from app.config import Config

UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
LOWER_BOUNDS = ("minimum", "minLength", "minItems")


def command_line(command=main, path="banz"):
    """Every command and flag."""
    names = {path}
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            names |= {f"{path} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts)}
    if isinstance(command, click.Group):
        context = click.Context(command)
        # A group alone runs its default command, and takes that one's flags.
        if default := getattr(command, "default", None):
            names |= command_line(command.get_command(context, default), path)
        for name in command.list_commands(context):
            names |= command_line(command.get_command(context, name), f"{path} {name}")
    return names


def public_names():
    return sorted(command_line() | {f"BANZ_{name.upper()}" for name in Config.model_fields})


def breaking_changes(old, new):
    """Between two OpenAPI descriptions. Requests may only loosen, and answers only gain."""
    return list(_Comparison(old, new).operations())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def operations(self):
        for path, methods in self.old["paths"].items():
            for method, before in methods.items():
                at = f"{method.upper()} {path}"
                if after := self.new["paths"].get(path, {}).get(method):
                    yield from self._operation(at, before, after)
                else:
                    yield f"{at}: removed"

    def _operation(self, at, before, after):
        for key in ("operationId", "tags", "security"):
            if before.get(key) != after.get(key):
                yield f"{at}: {key} changed"
        yield from self._schema(at, _request(before), _request(after), sent=True)
        for status, answer in before["responses"].items():
            if status not in after["responses"]:
                yield f"{at}: no longer answers {status}"
            else:
                bodies = _object(_bodies(answer)), _object(_bodies(after["responses"][status]))
                yield from self._schema(f"{at} {status}", *bodies, sent=False)

    def _schema(self, at, before, after, *, sent):
        before, after = _by_type(self.old, before), _by_type(self.new, after)
        if before.keys() - after.keys() if sent else after.keys() - before.keys():
            yield f"{at}: type changed"
        for kind in before.keys() & after.keys():
            yield from self._of_one_type(at, before[kind], after[kind], sent=sent)

    def _of_one_type(self, at, before, after, *, sent):
        if before.get("$name") != after.get("$name"):
            yield f"{at}: {before.get('$name')} was renamed, and so is its class in the SDKs"
        if "enum" in after and not set(before.get("enum", [None])) <= set(after["enum"]):
            yield f"{at}: fewer values"
        if not sent and _values(before) and not set() < _values(after) <= _values(before):
            yield f"{at}: a new value, on which released SDKs raise"
        was, now = set(before.get("required", [])), set(after.get("required", []))
        for name in sorted(now - was if sent else was - now):
            yield f"{at} {name}: {'now required' if sent else 'may be absent'}"
        if sent and _stricter(before, after):
            yield f"{at}: stricter, or another default"
        if "items" in before:
            yield from self._schema(f"{at}[]", before["items"], after["items"], sent=sent)
        if isinstance(values := before.get("additionalProperties"), dict):
            yield from self._schema(f"{at}{{}}", values, after["additionalProperties"], sent=sent)
        for name, field in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                yield from self._schema(f"{at} {name}", field, after["properties"][name], sent=sent)
            else:
                yield f"{at} {name}: removed"


def _values(schema):
    return {schema["const"]} if "const" in schema else set(schema.get("enum", []))


def _stricter(before, after):
    return (
        any(after[key] < before.get(key, float("inf")) for key in UPPER_BOUNDS if key in after)
        or any(after[key] > before.get(key, float("-inf")) for key in LOWER_BOUNDS if key in after)
        or any(after[key] != before.get(key) for key in ("pattern", "format") if key in after)
        or ("default" in before and before["default"] != after.get("default"))
    )


def _by_type(description, schema):
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        beside = {key: value for key, value in schema.items() if key != "$ref"}
        schema = description["components"]["schemas"][name] | beside | {"$name": name}
    if "anyOf" not in schema:
        return {schema.get("type"): schema}
    return {k: v for part in schema["anyOf"] for k, v in _by_type(description, part).items()}


def _bodies(message):
    return {media: body.get("schema", {}) for media, body in message.get("content", {}).items()}


def _object(properties, required=()):
    return {"type": "object", "properties": properties, "required": list(required)}


def _request(operation):
    """Parameters and body as the fields of one object."""
    parameters = {f"{p['in']}.{p['name']}": p for p in operation.get("parameters", [])}
    body = operation.get("requestBody", {})
    required = [name for name, parameter in parameters.items() if parameter.get("required")]
    fields = {name: parameter["schema"] for name, parameter in parameters.items()} | _bodies(body)
    return _object(fields, required + ["body"] * body.get("required", False))
