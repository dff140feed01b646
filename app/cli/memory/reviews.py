"""Proposals: making them as an agent does, and settling those that wait for a person's word."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from app.cli.memory import fields
from app.cli.shared import names, options, output
from app.cli.shared.command import Group, command
from app.cli.shared.output import short
from app.device.client import Client, Json
from app.vocabulary import MemoryStatus, Outcome, Relation, ReviewStatus

_OUTCOMES: dict[str, str] = {
    Outcome.CREATED: "Remembered as {memory}.",
    Outcome.DUPLICATE: "Already known, as {memory}.",
    Outcome.SUPPLEMENTED: "Added to {memory}.",
    Outcome.REVIEW: "It waits as review {review}.",
    Outcome.BLOCKED: "Not remembered: it was forgotten, erased or rejected here.",
}
_SAID_CHARS = 300
_SETTLED = {
    "approve": "Approved {review} as memory {memory}",
    "reject": "Rejected {review}",
    "undo": "{review} is pending again.",
}
_review = click.argument("review", metavar="ID")
_reviews = click.argument("given", metavar="ID...", nargs=-1, required=True)
_if_version = click.option(
    "--if-version", "version", type=int, help="Only if the proposal is still at this version."
)
_keep_both = click.option(
    "--keep-both", is_flag=True, help="Add a memory, and leave the current one as it is."
)
_target_version = click.option(
    "--target-version", type=int, help="The memory's version, if it changed after the proposal."
)


@command()
@fields.of_a_new_memory
def remember(**given: Any) -> None:
    """Offer a fact, to be weighed against what is known."""
    with Client() as client:
        result = client.post("/v1/remember", **fields.new_memory(client, **given))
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


@click.group(cls=Group)
def reviews() -> None:
    """List, approve, edit, reject and undo proposals."""


@reviews.command("list")
@click.option("--status", type=options.choice(ReviewStatus), default="pending", show_default=True)
@click.option("--relation", type=options.choice(Relation))
@options.scope("Only this scope.")
@options.paged
def list_reviews(status: str, relation: str | None, scope: str | None, limit: int | None) -> None:
    """Show each with its current and proposed text."""
    with Client() as client:
        scopes = names.Scopes(client)
        scope_id = scopes.optional_id(scope)
        page = client.page(
            "/v1/reviews", limit, status=status, relation=relation, scope_id=scope_id
        )
        lines = (line for review in page["items"] for line in _review_lines(review, scopes))
        output.answer(page, lines if page["items"] else f"No {status} reviews.")
    output.hint_at_more(page)
    if page["items"] and status == ReviewStatus.PENDING:
        output.hint("Settle them with `banz memory reviews approve|edit|reject ID`.")


@reviews.command()
@_review
def show(review: str) -> None:
    """Show one."""
    with Client() as client:
        found = client.get(_path(client, review))
        output.answer(found, _review_lines(found, names.Scopes(client)))


@reviews.command()
@_reviews
@options.words("--text", help="Approve this instead of the proposed text.")
@options.words("--title", help="The memory's title.")
@options.tags(help="All of the memory's tags.")
@click.option("--pinned/--no-pinned", default=None, help="[default: as proposed]")
@_keep_both
@_target_version
@_if_version
def approve(given: tuple[str, ...], **approval: Any) -> None:
    """Accept proposals: all of them or none."""
    with Client() as client:
        _settle(client, "approve", given, approval)


@reviews.command()
@_review
@options.words("--text")
@options.words("--title")
@options.tags()
@click.option("--pending", is_flag=True, help="Change the proposal, but do not approve it yet.")
@_keep_both
@_target_version
def edit(
    review: str,
    text: str | None,
    title: str | None,
    tags: list[str] | None,
    pending: bool,
    keep_both: bool,
    target_version: int | None,
) -> None:
    """Change a proposal and approve it.

    With no change given, it opens in your editor.
    """
    with Client() as client:
        path = _path(client, review)
        if text is None and title is None and tags is None:
            with options.editing(client.get(path)["text"]) as text:
                changed = client.call("PATCH", path, {"text": text})
        else:
            changed = client.call("PATCH", path, {"text": text, "title": title, "tags": tags})
        if pending:
            output.answer(changed, _review_lines(changed, names.Scopes(client)))
        else:
            approval = {"keep_both": keep_both, "target_version": target_version}
            _settle(client, "approve", [changed["id"]], approval | {"text": changed["text"]})


@reviews.command()
@_reviews
@_if_version
def reject(given: tuple[str, ...], version: int | None) -> None:
    """Turn proposals down: all of them or none."""
    with Client() as client:
        _settle(client, "reject", given, {"version": version})


@reviews.command()
@_reviews
def undo(given: tuple[str, ...]) -> None:
    """Make settled proposals pending again, and take back what their approval wrote."""
    with Client() as client:
        _settle(client, "undo", given, {})


def _path(client: Client, review: str) -> str:
    return f"/v1/reviews/{names.review_ids(client, [review])[0]}"


def _settle(client: Client, action: str, given: Sequence[str], asked: Json) -> None:
    asked = {name: value for name, value in asked.items() if value is not None}
    ids = names.review_ids(client, given)
    if len(ids) == 1:
        answer = client.post(f"/v1/reviews/{ids[0]}/{action}", **asked)
    elif asked.keys() & {"text", "title", "version", "target_version"}:
        raise click.UsageError("--text, --title and the versions are for one review.")
    else:
        items = [{"id": each, **asked} for each in ids]
        answer = client.post("/v1/reviews/batch", action=action, items=items)
    lines = (
        _SETTLED[action].format(review=short(each["id"]), memory=short(each["memory_id"]))
        for each in answer.get("items", [answer])
    )
    output.answer(answer, lines)


def _review_lines(review: Json, scopes: names.Scopes) -> Iterator[str]:
    heading = [
        short(review["id"]),
        "promotion" if review["promotion"] else review["relation"],
        scopes.path(review["scope_id"]),
        f"from {review['proposer_name']}",
        output.local_time(review["created_at"]),
        "" if review["status"] == ReviewStatus.PENDING else review["status"],
        "to be pinned" if review.get("pinned") else "",
        f"until {output.local_time(end)}" if (end := review.get("expires_at")) else "",
        "" if review["writable"] else "read-only for you",
    ]
    yield "  ".join(map(output.one_line, filter(None, heading)))
    if review["reason"]:
        yield f"Reason: {output.one_line(review['reason'])}"
    for message in (review.get("source") or {}).get("messages") or []:
        if message["role"] == "user":
            yield f"Said: {output.one_line(message['text'])[:_SAID_CHARS]}"
    texts = {f"Proposed (v{review.get('version', 1)})": review["text"]}
    if review["current_text"] is not None:
        current = f"Current ({short(review['target_id'])}, v{review['current_version']})"
        if review.get("target_status") == MemoryStatus.FORGOTTEN:
            current += ", forgotten"
        texts = {current: review["current_text"]} | texts
    yield output.side_by_side(texts)
