"""`banz memory export` and `banz memory import`."""

import os
import shlex
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

import click

from app.cli.memory.fields import summary
from app.cli.shared import options, output
from app.cli.shared.command import command
from app.credentials import replacing
from app.device import uploads
from app.device.client import Client, Json
from app.device.errors import DeviceError, Refused
from app.device.uploads import Upload

_AS_A_JOB_BYTES = 200_000
_POLL_SECONDS = 0.5
_NOTICES_SHOWN = 20
_ADDITIONS = {
    "new": ("memory", "memories"),
    "new_projects": ("project or topic", "projects and topics"),
    "new_turns": ("turn of conversation", "turns of conversation"),
}


@command()
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--everything", is_flag=True, help="Personal projects and conversations too.")
def export(file: Path | None, everything: bool) -> None:
    """Write your personal memories to a file.

    FILE is memories-YYYY-MM-DD.json unless given. `-` is standard output.
    """
    file = file or Path()
    if file.is_dir() and str(file) != "-":
        file /= f"memories-{datetime.now(UTC).astimezone():%Y-%m-%d}.json"
    asked = {"everything": everything or None}
    with Client() as client, client.stream("GET", "/v1/export", params=asked) as response:
        if not everything:
            _offer_everything(client)
        if str(file) == "-":
            if sys.stdout.isatty():
                raise click.UsageError("Name a file, or send the output to a program.")
            sys.stdout.buffer.writelines(response.iter_bytes())
            return
        size = 0
        with (
            _whole_or_not_at_all(file) as draft,
            output.progress("Exporting", unit="bytes") as done,
        ):
            for chunk in response.iter_bytes():
                size += draft.write(chunk)
                done(size)
    output.answer({"path": str(file), "bytes": size}, f"Wrote {file} ({size:,} bytes).")


def _offer_everything(client: Client) -> None:
    # A server of the first release has no such route.
    with suppress(Refused):
        held = client.get("/v1/export/contents")
        words = {"projects": "personal project", "conversations": "conversation"}
        if left_out := [output.counted(held[name], words[name]) for name in words if held[name]]:
            output.hint(f"This leaves out {' and '.join(left_out)}: --everything adds them.")


def _whole_or_not_at_all(file: Path) -> AbstractContextManager[IO[bytes]]:
    """An earlier export stays as it is until the new one is complete."""
    target = file.resolve()
    if target.exists() and not target.is_file():
        raise DeviceError(f"{file} is not a regular file. Use `-` for standard output.")
    if not os.access(target.parent, os.W_OK):
        raise DeviceError(f"Cannot write {file}: its folder is missing, or closed to you.")
    return replacing(target)


@command("import")
@click.argument("source", type=click.Path(path_type=Path, exists=True, allow_dash=True))
@click.option("--preview", is_flag=True, help="Only say what it would do.")
@click.option("--fingerprint", help="From the preview: import exactly what it showed.")
@click.option(
    "--format",
    "named_format",
    metavar="FORMAT",
    help="When the guess is wrong: list, lines, markdown, note, csv or json.",
)
@click.option("--user", help="Whose memories, if the file has several users'. '*' is all.")
@options.yes
def import_memories(
    source: Path,
    preview: bool,
    fingerprint: str | None,
    named_format: str | None,
    user: str | None,
    yes: bool,
) -> None:
    """Import a file, or a folder of notes.

    All goes to your personal memory. Without --fingerprint it previews, and asks on a terminal.
    """
    if preview and (fingerprint or yes):
        raise click.UsageError(
            "--preview imports nothing, so it goes without --fingerprint or --yes."
        )
    if uploads.needs_parts(source):
        _import_in_parts(source, preview, yes)
        return
    chosen = {"format": named_format, "user": user}
    upload = uploads.of(source, chosen)
    asks = options.on_terminal() and not (preview or output.wants_json())
    with Client() as client:
        if fingerprint is None:
            seen = _previewed(client, upload)
            if _needs_a_user(seen) and asks and not yes:
                names = click.Choice([output.inert(one["id"]) for one in seen["users"]] + ["*"])
                upload.params["user"] = click.prompt("Whose memories", type=names, err=True)
                seen = _previewed(client, upload)
            fingerprint = seen["fingerprint"]
            if not (yes and output.wants_json()):
                output.answer(seen, _preview(seen))
            if not (yes or _agreed(seen, asks, source, chosen)):
                return
        done = _imported(client, upload, fingerprint)
    output.answer(done, _result(done))


def _agreed(seen: Json, asks: bool, source: Path, chosen: Json) -> bool:
    if _needs_a_user(seen):
        output.hint("Nothing was imported yet. Say whose memories you want with --user.")
    elif not any(map(seen.get, _ADDITIONS)):
        output.hint("There is nothing new to import.")
    elif asks:
        options.confirm(f"Import {_additions(seen)}?", False)
        return True
    else:
        flags = chosen | {"fingerprint": seen["fingerprint"]}
        words = [word for name, value in flags.items() if value for word in (f"--{name}", value)]
        line = shlex.join(["banz", "memory", "import", str(source), *words])
        output.hint(f"Nothing was imported yet. To import it:\n  {line}")
    return False


def _import_in_parts(source: Path, preview: bool, yes: bool) -> None:
    """Each part is all or nothing, and a second run skips those that are done."""
    if not preview:
        options.confirm("This export is too large for one import. Import it in parts?", yes)
    sums: Counter[str] = Counter()
    with Client() as client:
        for upload in uploads.parts_of(source):
            done = seen = _previewed(client, upload)
            if not preview:
                done = _imported(client, upload, seen["fingerprint"])
            sums.update({name: done.get(name) or 0 for name in ("total", "duplicate", *_ADDITIONS)})
    output.answer(sums, f"It would import {_additions(sums)}." if preview else _result(sums))


def _previewed(client: Client, upload: Upload) -> Json:
    with output.progress("Reading"):
        return upload.post(client, "/v1/import/preview")


def _imported(client: Client, upload: Upload, fingerprint: str) -> Json:
    if len(upload.content) < _AS_A_JOB_BYTES:
        with output.progress("Importing"):
            return upload.post(client, "/v1/import", fingerprint=fingerprint)
    with output.progress("Importing", total=1) as done:
        job = upload.post(client, "/v1/import/jobs", fingerprint=fingerprint)
        path = f"/v1/import/jobs/{job['id']}"
        try:
            while job["status"] in ("queued", "running"):
                time.sleep(_POLL_SECONDS)
                job = client.get(path)
                done(job["done"] / (job["total"] or 1))
        except KeyboardInterrupt:
            with suppress(Refused):
                client.post(f"{path}/cancel")
            raise
    if job["result"] is None:
        detail = job["error"] or "The import was cancelled."
        raise Refused({"status": 409, "code": job["error_code"] or "cancelled", "detail": detail})
    return {name: count for name, count in job["result"].items() if count is not None}


def _needs_a_user(seen: Json) -> bool:
    return any(warning["reason"] == "choose_user" for warning in seen.get("warnings", []))


def _additions(counts: Mapping[str, Any]) -> str:
    added = (name for name in _ADDITIONS if name == "new" or counts.get(name))
    return ", ".join(output.counted(counts[name], *_ADDITIONS[name]) for name in added)


def _result(done: Mapping[str, Any]) -> str:
    return f"Imported {_additions(done)}; skipped {output.counted(done['duplicate'], 'duplicate')}."


def _preview(seen: Json) -> Iterator[str]:
    shown = [name for name in ("forgotten", "new_projects", "new_turns") if seen.get(name)]
    counts = {
        name.replace("_", " ").capitalize(): f"{seen[name]:,}"
        for name in ("total", "new", "duplicate", *shown)
    }
    yield from output.fields(
        {"Format": seen["format"], **counts, "Fingerprint": seen["fingerprint"]}
    )
    if seen["sample"]:
        yield ""
        yield from output.table(["SAMPLE", ""], ([_fate(m), summary(m)] for m in seen["sample"]))
    if more := seen.get("more"):
        yield f"… and {more:,} more."
    for kind in ("split", "skipped", "warnings"):
        if notices := seen.get(kind, [])[:_NOTICES_SHOWN]:
            yield f"\n{kind.title()}:"
            for notice in notices:
                words = ": ".join(filter(None, [notice["place"], notice["message"]]))
                yield f"  {output.one_line(words)}"
            if unshown := seen.get(f"{kind}_total", len(notices)) - len(notices):
                yield f"  … and {unshown:,} more."


def _fate(memory: Json) -> str:
    forgotten = memory.get("status") == "forgotten"
    if memory["duplicate"]:
        return "stays forgotten" if forgotten else "duplicate"
    return "new, forgotten" if forgotten else "new"
