"""Writing as an agent does: through the gate."""

from typing import Any

import click

from app.cli.memory import new_memory
from app.cli.shared import names, options, output
from app.cli.shared.command import command
from app.device.client import Client
from app.vocabulary import Outcome

_OUTCOMES: dict[str, str] = {
    Outcome.CREATED: "Remembered as {memory}.",
    Outcome.DUPLICATE: "Already known, as {memory}.",
    Outcome.SUPPLEMENTED: "Added to {memory}.",
    Outcome.REVIEW: "It waits as review {review}.",
    Outcome.BLOCKED: "Not remembered: it was forgotten, erased or rejected here.",
}


@command()
@new_memory.described
def remember(**given: Any) -> None:
    """Offer a fact, to be weighed against what is known."""
    with Client() as client:
        result = client.post("/v1/remember", **new_memory.fields(client, given))
    ids = {"memory": output.short(result["memory_id"]), "review": output.short(result["review_id"])}
    output.answer(result, _OUTCOMES[result["outcome"]].format(**ids))


@command()
@click.argument("memory", metavar="ID")
@options.words("--text", required=True)
@options.words("--reason", required=True)
def propose(memory: str, text: str, reason: str) -> None:
    """Propose a correction for review."""
    with Client() as client:
        path = f"/v1/memories/{names.memory_id(client, memory)}/corrections"
        result = client.post(path, text=text, reason=reason)
    ids = {"memory": output.short(result["memory_id"]), "review": output.short(result["review_id"])}
    output.answer(result, _OUTCOMES[result["outcome"]].format(**ids))
