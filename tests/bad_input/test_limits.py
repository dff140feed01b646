import http.client
import json
import resource
import select
import socket
import sys
from contextlib import suppress
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psutil
import pytest

JSON = {"Content-Type": "application/json"}


def batch_of(size):
    return {"action": "forget", "ids": [str(uuid4()) for _ in range(size)]}


@pytest.mark.parametrize(
    ("path", "name", "limit", "body"),
    [
        ("/v1/memories", "text", 9_000, lambda n: {"text": "字" * n}),
        ("/v1/remember", "text", 9_000, lambda n: {"text": "字" * n}),
        ("/v1/memories", "title", 200, lambda n: {"text": "x", "title": "字" * n}),
        ("/v1/memories", "tags", 32, lambda n: {"text": "x", "tags": list(map(str, range(n)))}),
        ("/v1/memories", "tags", 64, lambda n: {"text": "x", "tags": ["字" * n]}),
        ("/v1/recall", "query", 100_000, lambda n: {"query": "字" * n}),
        ("/v1/memories/batch", "ids", 1_000, batch_of),
    ],
)
async def test_a_limit_is_refused_with_its_name_and_value(ann, path, name, limit, body):
    assert (await ann.send("POST", path, body(limit))).status_code in (200, 201, 404)
    detail = (await ann.post(path, body(limit + 1), expect=422))["detail"]
    assert detail.startswith(name)
    assert str(limit) in detail


@pytest.mark.parametrize("flaw", ["\x00", "\ud83d"])
async def test_nul_and_half_an_emoji_are_cleaned_or_refused(service, ann, flaw):
    async def send(method, path, body, user=ann):
        return await user.send(method, path, content=json.dumps(body), headers=JSON)

    word = f"a{flaw}b"
    saved = (
        await send("POST", "/v1/memories", {"text": word, "title": word, "tags": [word]})
    ).json()
    assert (saved["text"], saved["title"], saved["tags"]) == ("ab", "ab", ["ab"])
    memory = f"/v1/memories/{saved['id']}"
    for method, path, body, status in [
        ("POST", "/v1/memories", {"text": flaw}, 422),
        ("POST", "/v1/memories", {"text": "x", "scope_id": word}, 422),
        ("PATCH", memory, {"text": f"c{word}", "reason": word}, 200),
        ("POST", f"{memory}/corrections", {"text": f"d{word}", "reason": word}, 202),
        ("POST", "/v1/recall", {"query": word}, 200),
        ("POST", "/v1/recall", {"query": "x", "effort": word}, 422),
        ("POST", "/v1/scopes", {"kind": "organization", "name": word, "external_id": word}, 201),
        ("PATCH", "/v1/settings", {word: 1}, 422),
        ("POST", "/v1/sign-in", {"code": word}, 401),
    ]:
        assert (await send(method, path, body)).status_code == status, path
    assert (await send("POST", "/v1/users", {"name": word}, service.admin)).json()["name"] == "ab"


@pytest.mark.parametrize(
    "url",
    [
        "/v1/memories?q={}&tag={}",
        "/v1/search?query={}",
        "/v1/users?name={}",
        "/v1/jobs?session_id={}",
    ],
)
async def test_the_same_in_a_url(ann, url):
    for flawed in ("a%00b", "a%ED%A0%BDb"):
        await ann.get(url.replace("{}", flawed))


@pytest.mark.parametrize("body", [b"{", b"\xff\xfe\xfd", b"[" * 100_000, b'{"text": NaN}', b""])
async def test_a_body_that_is_not_json_is_a_problem(ann, body):
    answer = await ann.send("POST", "/v1/memories", content=body, headers=JSON)
    assert (answer.status_code, answer.headers["Content-Type"]) == (422, "application/problem+json")


async def test_an_empty_scope_id_selects_nothing(ann):
    await ann.save("Mine")
    await ann.get("/v1/memories", scope_id="", expect=422)
    await ann.post("/v1/recall", {"query": "mine", "scope_id": ""}, expect=422)
    await ann.get("/v1/memories/", expect=404)


def answer_to_endless_body(url, path, head):
    """Sends up to 2 GB, until the server answers."""
    address = urlsplit(url)
    chunk = b"100000\r\n" + b" " * 0x100000 + b"\r\n"
    with socket.create_connection((address.hostname, address.port), timeout=60) as connection:
        request = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer t\r\n{head}"
        connection.sendall(f"{request}\r\nContent-Type: application/json\r\n\r\n".encode())
        for _ in range(2_000 if "chunked" in head else 0):
            if select.select([connection], [], [], 0)[0]:
                break
            with suppress(ConnectionError):
                connection.sendall(chunk)
        response = http.client.HTTPResponse(connection)
        response.begin()
        with response:
            return response.status, json.load(response)["detail"]


@pytest.mark.skipif(sys.platform != "linux", reason="capping another process's memory needs Linux")
def test_a_body_past_its_limit_is_refused_under_a_memory_cap(banz, database_url):
    server = banz.serve(BANZ_DATABASE_URL=database_url, BANZ_ADMIN_TOKEN="t")
    process = psutil.Process(server.process.pid)
    cap = process.memory_info().data + 300 * 2**20
    process.rlimit(resource.RLIMIT_DATA, (cap, cap))
    for path, limit in (("/v1/memories", "4 MB"), ("/v1/import/preview", "100 MB")):
        for head in ("Content-Length: 2000000000", "Transfer-Encoding: chunked"):
            status, detail = answer_to_endless_body(server.url, path, head)
            assert (status, limit in detail) == (413, True)
    assert httpx.get(f"{server.url}/readyz", trust_env=False).status_code == 200


def test_the_largest_bodies_within_the_limits_fit_under_a_memory_cap(banz, database_url):
    server = banz.serve(BANZ_DATABASE_URL=database_url, BANZ_ADMIN_TOKEN="t")
    options = {"headers": {"Authorization": "Bearer t"}, "trust_env": False, "timeout": 180}

    def turn(messages):
        return {"session_id": "s", "turn_id": str(len(messages)), "messages": messages}

    wrong_parts = [{"role": "user", "content": [0] * 96}] * 1_000
    bodies = [
        ("PATCH", "settings", dict.fromkeys(map(str, range(380_000)), 0), 422),
        ("POST", "recall", {"query": "a", "more": [[]] * 1_000_000}, 422),
        ("POST", "turns", turn(wrong_parts), 422),
        ("POST", "memories/batch", {"action": "forget", "ids": [0] * 99_000}, 422),
        ("POST", "recall", {"query": "价格 page " * 12_000}, 200),
        ("POST", "turns", turn([{"role": "user", "text": "Tea. " * 800_000}]), 202),
    ]
    with httpx.Client(base_url=f"{server.url}/v1", **options) as http:
        http.post("recall", json={"query": "载入 dictionaries"})
        process = psutil.Process(server.process.pid)
        cap = process.memory_info().data + 300 * 2**20
        process.rlimit(resource.RLIMIT_DATA, (cap, cap))
        for method, path, body, status in bodies:
            assert http.request(method, path, json=body).status_code == status
