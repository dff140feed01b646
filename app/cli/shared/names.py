"""From what a person types, a name or the start of an id, to the id."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from urllib.parse import quote

from app.cli.shared.output import one_line, short
from app.device.client import Client, Json
from app.device.errors import Ambiguous, DeviceError, NotFound
from app.text.normalize import clean, fold
from app.vocabulary import MemoryStatus, ReviewStatus, ScopeKind

_WHOLE_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_ID_START = re.compile(r"[0-9a-f]{4}[0-9a-f-]{0,32}", re.IGNORECASE)
_CHOICES_SHOWN = 10


class Scopes:
    """The caller's scopes, each with a path such as `Acme/Web/Pricing`."""

    def __init__(self, client: Client) -> None:
        self._client = client

    @cached_property
    def by_id(self) -> dict[str, Json]:
        return {scope["id"]: scope for scope in self._client.page("/v1/scopes")["items"]}

    def path(self, scope_id: str) -> str:
        if not (scope := self.by_id.get(scope_id)):
            return short(scope_id)
        name: str = "personal" if scope["kind"] == ScopeKind.PERSONAL else scope["name"]
        parent_id = scope["parent_id"]
        return f"{self.path(parent_id)}/{name}" if parent_id in self.by_id else name

    def id(self, given: str) -> str:
        """By the end of its path, by its whole path after a `/`, or by its id."""
        if _WHOLE_ID.fullmatch(given):
            return given.lower()
        end = fold(given.strip().removeprefix("/"))
        found = [
            scope
            for scope in self.by_id.values()
            if (path := fold(self.path(scope["id"]))) == end
            or (path.endswith(f"/{end}") and not given.startswith("/"))
        ] or _starting_with(given, self.by_id.values())
        return _only(found, "scope", given, "scopes", lambda s: f"/{self.path(s['id'])}")

    def optional_id(self, given: str | None) -> str | None:
        return None if given is None else self.id(given)


def memory_id(client: Client, given: str) -> str:
    if _is_whole(given):
        return given.lower()
    pages = [client.get("/v1/memories", id_prefix=given, status=each) for each in MemoryStatus]
    found = [memory for page in pages for memory in page["items"]]
    return _only(found, "memory", given, "memory list", lambda memory: memory["title"])


def review_ids(client: Client, all_given: Sequence[str]) -> list[str]:
    @cache
    def listed(status: ReviewStatus) -> list[Json]:
        return list(client.page("/v1/reviews", status=status)["items"])

    def whole(given: str) -> str:
        if _is_whole(given):
            return given.lower()
        for status in ReviewStatus:
            if found := _starting_with(given, listed(status)):
                break
        return _only(found, "review", given, "memory reviews", lambda r: r["relation"])

    return list(dict.fromkeys(map(whole, all_given)))


def job_id(client: Client, given: str) -> str:
    if _is_whole(given):
        return given.lower()
    found = client.get("/v1/jobs", id_prefix=given)["items"]
    return _only(found, "job", given, "memory jobs", lambda job: job["status"])


def session_id(client: Client, given: str) -> str:
    given = clean(given)
    if client.get("/v1/jobs", session_id=given, limit=1)["items"]:
        return given
    found = [each for each in client.page("/v1/sessions")["items"] if each["id"].startswith(given)]
    return _only(found, "conversation", given, "memory sessions", lambda _: "")


def session_path(session_id: str) -> str:
    # Dots too, or an id of `..` would climb the path.
    return "/v1/sessions/" + quote(session_id, safe="").replace(".", "%2E")


def user_id(client: Client, given: str | None) -> str:
    """The caller's own when none is given."""
    if given is None:
        return str(client.get("/v1/me")["id"])
    if _WHOLE_ID.fullmatch(given):
        return given.lower()
    found = client.get("/v1/users", name=clean(given))["items"]
    if not found and _ID_START.fullmatch(given) and client.get("/v1/me")["is_admin"]:
        found = _starting_with(given, client.page("/v1/users")["items"])
    return _only(found, "user", given, "users", lambda user: user["name"])


def token_id(client: Client, owner_id: str, given: str) -> str:
    tokens = client.page(f"/v1/users/{owner_id}/tokens")["items"]
    found = [token for token in tokens if token["name"] == given] or _starting_with(given, tokens)
    return _only(found, "token", given, "tokens", lambda token: token["name"])


def note_id(given: str) -> str:
    """By its id, its title, or the start of its id."""
    from app.device.notes import list_notes, note_ids

    if given.removesuffix(".md") in note_ids():
        return given.removesuffix(".md")
    notes = [note.as_json() for note in list_notes()]
    found = [note for note in notes if fold(note["title"]) == fold(given)] or [
        note for note in notes if given and fold(note["id"]).startswith(fold(given))
    ]
    return _only(found, "device note", given, "memory device", lambda n: n["title"])


def _is_whole(given: str) -> bool:
    if not _ID_START.fullmatch(given):
        raise DeviceError(f"{given} is not an id. Give at least its first 4 characters.")
    return bool(_WHOLE_ID.fullmatch(given))


def _starting_with(given: str, items: Iterable[Json]) -> list[Json]:
    is_id = _ID_START.fullmatch(given)
    return [item for item in items if is_id and item["id"].startswith(given.lower())]


def _only(
    found: Sequence[Json],
    kind: str,
    given: str,
    lister: str,
    describe: Callable[[Json], str],
) -> str:
    if not found:
        raise NotFound(f"There is no {kind} {given}. `banz {lister}` lists them.")
    if len(found) > 1:
        choices = [f"  {item['id']}  {one_line(describe(item))}" for item in found[:_CHOICES_SHOWN]]
        heading = f"{given} could be more than one {kind}. Give one of these:"
        raise Ambiguous("\n".join([heading, *choices]))
    return str(found[0]["id"])
