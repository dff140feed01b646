"""Searching memories and conversations, and seeing what a task would be given."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from app.cli.memory import fields
from app.cli.memory.fields import summary
from app.cli.shared import names, options, output
from app.cli.shared.command import SERVER_AWAY, command
from app.device import recall as together
from app.device import settings
from app.device.client import Client, Json
from app.device.picks import Picks, read_picks
from app.device.times import local_now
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
_limit = click.option("--limit", type=int, help="[default: the search_limit setting]")
_max_chars = click.option("--max-chars", type=click.IntRange(500, 9_500), help="The budget.")


@command()
@options.loose_words
@options.words("--query")
@options.scope("Only this scope, and no device notes.")
@_limit
@fields.filters
def search(loose: tuple[str, ...], query: str | None, scope: str | None, **asked: Any) -> None:
    """Search memories and device notes, best first.

    With --since or --until, the words may be left out.
    """
    found = together.search(_words(query, loose, asked), scope_id=_scope_id(scope), **asked)
    output.listing(found, ["ID", "SCOPE", "SCORE", "MEMORY"], _rows(found), "Nothing was found.")
    _remark(found)


@command()
@options.loose_words
@options.words("--query", help="A task's message. `-` reads standard input.")
@options.scope("Also this scope and those above it.  [default: this folder's]")
@_max_chars
@click.option("--timeout", type=click.FloatRange(min=0, min_open=True), metavar="SECONDS")
@click.option("--effort", type=options.choice(Effort))
@click.option("--min-score", type=click.FloatRange(0, 10), help="0 lifts the cut-off.")
@click.option("--explain", is_flag=True, help="Say why each personal memory is taken or left.")
@click.option(
    "--no-pinned",
    "include_pinned",
    flag_value=False,
    default=None,
    help="Leave the pinned memories out.",
)
@click.option(
    "--no-conversations",
    "conversations",
    flag_value=False,
    default=None,
    help="Leave excerpts out.",
)
@click.option("--include-expired", flag_value=True, default=None, help="Also what has expired.")
@click.option(
    "--exclude", metavar="ID", multiple=True, help="Leave this memory out. May be repeated."
)
@click.option("--session", "session_id", metavar="ID", help="Quote nothing from this conversation.")
@options.time("--asked-at", "When now is, for words such as “yesterday”.")
@fields.filters
def recall(
    loose: tuple[str, ...],
    query: str | None,
    scope: str | None,
    timeout: float | None,
    explain: bool,
    exclude: tuple[str, ...],
    **given: Any,
) -> None:
    """Print the block that a task would be given."""
    query = options.text_of("--query", query, loose)
    asked = {name: value for name, value in given.items() if value is not None}
    if explain:
        if scope:
            raise click.UsageError("--explain weighs only personal memory. Leave out --scope.")
        asked["exclude_ids"] = _memory_ids(exclude) or None
        _explain({"asked_at": local_now(), **asked, "query": scrub(strip_block(query))})
        return
    recalled = together.recall(
        query,
        scope_id=_scope_id(scope) or settings.scope_of(Path.cwd()),
        picks=read_picks(),
        exclude=Picks(_memory_ids(exclude)),
        timeout_seconds=timeout,
        **asked,
    )
    output.answer(recalled, recalled["prompt"])
    if recalled["status"] == "ok" and not (recalled["prompt"] or recalled["skipped"]):
        output.hint("Nothing is relevant.")
    for skipped in recalled["skipped"]:
        output.hint(f"Left out {skipped['id']}: {skipped['reason'].replace('_', ' ')}.")
    _remark(recalled)


@command()
@options.scope("Also this scope and those above it.  [default: this folder's]")
@_max_chars
@click.option("--pinned-only", is_flag=True, help="Only the pinned memories.")
@fields.filters
def profile(scope: str | None, **asked: Any) -> None:
    """Print the pinned memories, and what matters most about you."""
    scope_id = _scope_id(scope) or settings.scope_of(Path.cwd())
    with Client() as client:
        found = client.get("/v1/profile", scope_id=scope_id, **asked)
    output.answer(found, found["prompt"])
    if not found["prompt"]:
        output.hint("It is empty. Pin a memory with `banz memory correct ID --pinned`.")


@command()
@options.loose_words
@options.words("--query")
@options.scope("Only conversations in this scope.")
@click.option("--session", metavar="ID", help="Only this conversation.")
@_limit
@options.metadata("Only from turns that have all of these values.")
@fields.period
def excerpts(
    loose: tuple[str, ...], query: str | None, scope: str | None, session: str | None, **asked: Any
) -> None:
    """Search your conversations, best first.

    With --since or --until, the words may be left out.
    """
    asked["query"] = scrub(strip_block(_words(query, loose, asked)))
    with Client() as client:
        asked["scope_id"] = names.Scopes(client).optional_id(scope)
        asked["session_id"] = session and names.session_id(client, session)
        found = client.get("/v1/excerpts", asked_at=local_now(), **asked)
    lines = [line for excerpt in found["items"] for line in _excerpt_lines(excerpt)]
    output.answer(found, lines or "Nothing was found.")
    _remark(found)


def _excerpt_lines(excerpt: Json) -> Iterator[str]:
    yield f"{output.local_time(excerpt['said_at'])}  {output.one_line(excerpt['session_id'])}"
    if excerpt["in_reply_to"]:
        yield textwrap.indent(f"in reply to: {excerpt['in_reply_to']}", "    ")
    yield textwrap.indent(f"{excerpt['role']}: {excerpt['text']}", "    ")


def _words(query: str | None, loose: tuple[str, ...], asked: Json) -> str:
    if query is None and not loose and (asked["since"] or asked["until"]):
        return ""
    return options.text_of("--query", query, loose)


def _memory_ids(given: tuple[str, ...]) -> list[str]:
    if not given:
        return []
    with Client() as client:
        return [names.memory_id(client, each) for each in given]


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
