"""Searching, and seeing what a task would be given."""

from collections.abc import Iterator
from pathlib import Path

import click

from app.cli.memory.fields import summary
from app.cli.shared import names, options, output
from app.cli.shared.command import SERVER_AWAY, command
from app.device import recall as together
from app.device import settings
from app.device.client import Client, Json
from app.device.picks import read_picks
from app.text.block import strip_block
from app.text.secrets import scrub
from app.vocabulary import Effort

_NOTES = {
    "shared_not_recalled": "Shared memory was not recalled: recall_shared is off.",
    "injection_off": "Only hand-picked memories are attached: inject is off.",
    "literal_only": "Matched by words only. `banz index` says why.",
    "index_building": "The index is still being built, so some memories match by words only.",
    "not_reranked": "The reranker was not used.",
}


@command()
@options.loose_words
@options.words("--query")
@options.scope("Only this scope, and no device notes.")
@click.option("--limit", type=int, help="[default: the search_limit setting]")
def search(loose: tuple[str, ...], query: str | None, scope: str | None, limit: int | None) -> None:
    """Search memories and device notes, best first."""
    query = options.text_of("--query", query, loose)
    found = together.search(query, scope_id=_scope_id(scope), limit=limit)
    output.listing(found, ["ID", "SCOPE", "SCORE", "MEMORY"], _rows(found), "Nothing was found.")
    _remark(found)


@command()
@options.loose_words
@options.words("--query", help="A task's first message. `-` reads standard input.")
@options.scope("Also this scope and those above it.  [default: this folder's]")
@click.option("--max-chars", type=click.IntRange(500, 9_500), help="The budget.")
@click.option("--timeout", type=click.FloatRange(min=0, min_open=True), metavar="SECONDS")
@click.option("--effort", type=options.choice(Effort))
@click.option("--min-score", type=click.FloatRange(0, 10), help="0 lifts the cut-off.")
@click.option("--explain", is_flag=True, help="Say why each personal memory is taken or left.")
def recall(
    loose: tuple[str, ...],
    query: str | None,
    scope: str | None,
    max_chars: int | None,
    timeout: float | None,
    effort: str | None,
    min_score: float | None,
    explain: bool,
) -> None:
    """Print the block that a task would be given."""
    query = options.text_of("--query", query, loose)
    if explain:
        if scope:
            raise click.UsageError("--explain weighs only personal memory. Leave out --scope.")
        asked = {"max_chars": max_chars, "effort": effort, "min_score": min_score}
        _explain(asked | {"query": scrub(strip_block(query))})
        return
    recalled = together.recall(
        query,
        scope_id=_scope_id(scope) or settings.scope_of(Path.cwd()),
        picks=read_picks(),
        max_chars=max_chars,
        timeout_seconds=timeout,
        effort=effort,
        min_score=min_score,
    )
    output.answer(recalled, recalled["prompt"])
    if recalled["status"] == "ok" and not (recalled["prompt"] or recalled["skipped"]):
        output.hint("Nothing is relevant.")
    for skipped in recalled["skipped"]:
        output.hint(f"Left out {skipped['id']}: {skipped['reason'].replace('_', ' ')}.")
    _remark(recalled)


def _explain(asked: Json) -> None:
    with Client() as client:
        weighed = client.call("POST", "/v1/tools/recall", asked)
    rows = [
        [output.short(m["id"]), m["taken"], f"{m['score']:.2f}", m["reason"], summary(m)]
        for m in weighed["candidates"]
    ]
    table = output.table(["ID", "TAKEN", "SCORE", "WHY", "MEMORY"], rows)
    output.answer(weighed, table if rows else "No memory came near.")
    _remark(weighed)


def _scope_id(scope: str | None) -> str | None:
    if scope is None:
        return None
    with Client() as client:
        return names.Scopes(client).id(scope)


def _rows(found: Json) -> Iterator[list[str]]:
    paths = {}
    if scope_ids := {item["scope_id"] for item in found["items"]} - {None}:
        with Client() as client:
            scopes = names.Scopes(client)
            paths = {scope_id: scopes.path(scope_id) for scope_id in scope_ids}
    for item in found["items"]:
        shown_id = output.short(item["id"]) if item["scope_id"] else item["id"]
        scope = paths.get(item["scope_id"], together.DEVICE)
        yield [shown_id, scope, f"{item['score']:.2f}", summary(item)]


def _remark(answer: Json) -> None:
    """Without the server the notes have been printed, but a script must learn that it was away."""
    for note in answer["notes"]:
        output.hint(_NOTES.get(note, note))
    if answer.get("error"):
        output.hint(f"Only device notes were read. {answer['error']}")
        click.get_current_context().exit(SERVER_AWAY)
