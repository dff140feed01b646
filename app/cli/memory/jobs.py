"""The background jobs that learn from conversations."""

import time
from collections import Counter

import click

from app.cli.shared import names, options, output
from app.cli.shared.command import Group, command
from app.cli.shared.output import counted, local_time, short
from app.device.client import Client, Json
from app.vocabulary import JobStatus

_POLL_SECONDS = 0.3
_job = click.argument("job", metavar="ID")


@command()
@click.option("--session", required=True, metavar="ID", help="From `banz memory sessions`.")
@click.option("--wait", is_flag=True, help="Stay until it is done, and say what was learned.")
def learn(session: str, wait: bool) -> None:
    """Learn from a whole conversation again."""
    with Client() as client:
        started = client.post(f"{names.session_path(names.session_id(client, session))}/learn")
        if not (wait and started["job_ids"]):
            queued = f"Learning again from {counted(len(started['job_ids']), 'turn')}."
            output.answer(started, f"{queued} Follow it with `banz memory jobs`.")
            return
        ended = []
        with output.progress("Learning", len(started["job_ids"])) as reached:
            for job_id in started["job_ids"]:
                ended.append(_once_ended(client, job_id))
                reached(len(ended))
    _list({"items": ended, "total": len(ended)} | started)
    if any(job["status"] != JobStatus.SUCCEEDED for job in ended):
        click.get_current_context().exit(1)


@click.group(cls=Group)
def jobs() -> None:
    """List, resume and cancel learning jobs."""


@jobs.command("list")
@click.option("--status", type=options.choice(JobStatus))
@click.option("--session", metavar="ID")
@options.paged
def list_jobs(status: str | None, session: str | None, limit: int | None) -> None:
    """List them, newest first."""
    with Client() as client:
        session_id = session and names.session_id(client, session)
        _list(client.page("/v1/jobs", limit, status=status, session_id=session_id))


@jobs.command()
@_job
def show(job: str) -> None:
    """Show one: what it found, what became of each fact, and its last error."""
    with Client() as client:
        found = client.get(f"/v1/jobs/{names.job_id(client, job)}")
    facts = {
        "ID": found["id"],
        "Status": found["status"],
        "Session": found["session_id"],
        "Turn": found["turn_id"],
        "Said": found.get("preview"),
        "Attempts": found["attempts"],
        "Result": found["outcomes"] and _result(found),
        "Created": local_time(found["created_at"]),
        "Finished": local_time(found["finished_at"]),
        "Last error": f"{local_time(found['last_error_at'])} {found['last_error'] or ''}".strip(),
    }
    findings = [f"  → {finding_line(finding)}" for finding in found.get("facts", [])]
    output.answer(found, [*output.fields(facts), *findings])


@jobs.command()
@_job
def resume(job: str) -> None:
    """Queue a failed or cancelled job again."""
    _steer(job, "resume")


@jobs.command()
@_job
def cancel(job: str) -> None:
    """Stop a job. It writes nothing."""
    _steer(job, "cancel")


def finding_line(finding: Json) -> str:
    where = short(finding["review_id"] or finding["memory_id"])
    why = finding["reason"] and f"({finding['reason'].replace('_', ' ')})"
    parts = [finding["outcome"], where, why, finding["text"]]
    return "  ".join(map(output.one_line, filter(None, parts)))


def _steer(job: str, action: str) -> None:
    with Client() as client:
        found = client.post(f"/v1/jobs/{names.job_id(client, job)}/{action}")
    output.answer(found, f"Job {short(found['id'])} is {found['status']}.")


def _once_ended(client: Client, job_id: str) -> Json:
    while (job := client.get(f"/v1/jobs/{job_id}"))["status"] in ("queued", "running"):
        time.sleep(_POLL_SECONDS)
    return job


def _list(page: Json) -> None:
    rows = (
        [short(j["id"]), j["status"], local_time(j["created_at"]), j["session_id"], _result(j)]
        for j in page["items"]
    )
    output.listing(page, ["ID", "STATUS", "CREATED", "SESSION", "RESULT"], rows, "No jobs.")


def _result(job: Json) -> str:
    if job["outcomes"] is None:
        return job["last_error"] or ""
    # What never came to the gate is only among the facts.
    outcomes = Counter(fact["outcome"] for fact in job.get("facts", [])) | Counter(job["outcomes"])
    counts = [f"{number} {outcome}" for outcome, number in outcomes.items()]
    return ", ".join(counts) or "nothing to learn"
