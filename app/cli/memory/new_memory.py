"""The options that describe a new memory, whether it is saved or only offered."""

from app.cli.shared import names, options
from app.device.client import Client, Json

_OPTIONS = [
    options.loose_words,
    options.words("--text", help="`-` reads standard input."),
    options.words("--title", help="[default: the start of the text]"),
    options.tags(),
    options.scope("Where it belongs.  [default: personal]"),
]


def described(command: options.Function) -> options.Function:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def fields(client: Client, given: Json) -> Json:
    return {
        "text": options.text_of("--text", given["text"], given["loose"]),
        "title": given["title"],
        "tags": given["tags"],
        "scope_id": names.Scopes(client).optional_id(given["scope"]),
    }
