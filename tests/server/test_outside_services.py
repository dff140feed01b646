"""Model endpoints, proxies and hubs as they really answer."""

import asyncio
import json
import tarfile
from contextlib import aclosing, asynccontextmanager, suppress

import httpx
import huggingface_hub
import pytest
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from app.config import Config
from app.db.embedded import binaries
from app.inference import hub
from app.inference.endpoint import Endpoint
from app.inference.errors import BadModelAnswer, InputRefused, ModelUnavailable
from app.inference.local import DEFAULT_MODEL
from app.inference.remote import RemoteEmbedder
from app.inference.reranker import DEFAULT_RERANKER
from testkit.loopback import served
from tests.support.endpoints import EMBEDDINGS

KEY = "sk-live-9f3Kq77Zr"
SAID = "My sister Odalys is in hospital. 我住在杭州"


def answering(status, body, url="http://model.test/v1", seen=None):
    def handle(request):
        if seen is not None:
            seen.append(str(request.url))
        return httpx.Response(status, json=body)

    return Endpoint(url, KEY, 5, httpx.MockTransport(handle))


async def embedded(data):
    embedder = RemoteEmbedder(answering(200, {"data": data}), "model", 10)
    embedder.dimensions = 2
    return (await embedder.embed(["first", "second"])).tolist()


@pytest.mark.parametrize(
    "data",
    [
        [{"embedding": [1, 0]}, {"index": 1, "embedding": [0, 1]}],
        [{"index": 1, "embedding": [0, 1]}, {"embedding": [1, 0]}],
        [{"embedding": [1, 0]}, {"embedding": [0, 1]}],
    ],
)
async def test_an_index_that_is_left_out_is_understood(data):
    assert await embedded(data) == [[1, 0], [0, 1]]


async def test_a_vector_that_is_left_out_is_not():
    with pytest.raises(BadModelAnswer):
        await embedded([{"embedding": [1, 0]}, {"index": 0, "embedding": [0, 1]}])


async def test_a_throttle_worded_as_a_spent_quota_is_waited_out():
    error = {"message": "You exceeded your current quota.", "code": "insufficient_quota"}
    with pytest.raises(ModelUnavailable, match="quota"):
        await answering(429, {"error": error}).post("embeddings", {}, [])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ([{"error": {"message": "API key not valid. Please pass a valid API key."}}], "not valid"),
        ({"error": {"message": "Unsupported parameter: 'max_tokens'."}}, "'max_tokens'"),
        ({"message": f"Incorrect key {KEY}, or sk-live-***77Zr"}, "Incorrect key"),
        ({"error": f"Flagged: {SAID}"}, "Flagged"),
        ({"detail": [{"msg": f"Malformed {json.dumps(SAID)} near 'Odal...pital'"}]}, "Malformed"),
        ({"error": {"message": "输入包含我住在杭州等内容"}}, "输入包含"),
    ],
)
async def test_a_400_gives_its_cause_without_the_key_or_the_text(body, cause):
    with pytest.raises(InputRefused, match=cause) as raised:
        await answering(400, body).post("chat/completions", {}, [SAID])
    for private in ("77Zr", "live", "sister", "Odal", "pital", "杭", "u676d"):
        assert private not in str(raised.value)


@pytest.mark.parametrize("base", ["/openai/deployments/e", "/openai/deployments/e/"])
async def test_the_path_goes_before_the_base_urls_query(base):
    seen = []
    await answering(200, {}, f"http://m.test{base}?api-version=1", seen).post("embeddings", {}, [])
    assert seen == ["http://m.test/openai/deployments/e/embeddings?api-version=1"]


@pytest.mark.parametrize("from_the_start", [True, False])
async def test_status_gives_one_account_of_a_refused_key(start, endpoints, from_the_start):
    def refuse(_):
        return httpx.Response(401)

    if from_the_start:
        endpoints.embeddings.interfere = refuse
    service = await start(**EMBEDDINGS)
    if not from_the_start:
        await service.indexed()
        endpoints.embeddings.interfere = refuse
        await service.admin.save("The standup is at ten")
    await service.index_in("failed")
    status = await service.admin.get("/v1/status")
    assert "401" in status["last_error"] == status["index"]["error"]
    assert status["last_error_code"] == status["index"]["error_code"] == "model_key_refused"
    assert status["last_error_at"]

    endpoints.embeddings.interfere = lambda _: None
    await service.indexed()
    assert (await service.admin.get("/v1/status"))["last_error"] is None


@pytest.mark.parametrize("name", [DEFAULT_MODEL, DEFAULT_RERANKER])
def test_default_models_are_pinned_and_come_from_the_hubs_own_address(name, monkeypatch, tmp_path):
    asked = []

    def download(_, revision, **options):
        asked.append((len(revision), huggingface_hub.constants.HF_HUB_DISABLE_XET))
        return tmp_path

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_XET", False)
    monkeypatch.setattr(hub, "snapshot_download", download)
    hub.model_folder(name, lambda _: None)
    assert set(asked) == {(40, True)}


@asynccontextmanager
async def socks_proxy(target_url):
    """Gives its port. Whatever host is asked for, it connects to the target."""

    async def pipe(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        await reader.read(512)
        writer.write(b"\5\0")
        await reader.read(512)
        writer.write(b"\5\0\0\1" + bytes(6))
        far_reader, far_writer = await asyncio.open_connection(target.host, target.port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    target = httpx.URL(target_url)
    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        yield proxy.sockets[0].getsockname()[1]


@pytest.fixture
async def proxy_port():
    app = FastAPI()
    app.post("/v1/embeddings")(lambda: {"data": []})
    app.get("/v1/users")(lambda: {"items": [], "total": 0, "next_cursor": None})
    async with served(app) as url, socks_proxy(url) as port:
        yield port


async def test_a_model_is_reached_through_a_socks_proxy(proxy_port, monkeypatch):
    monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{proxy_port}")
    monkeypatch.setenv("http_proxy", "")
    async with aclosing(Endpoint("http://model.test/v1", None, 30)) as endpoint:
        assert await endpoint.post("embeddings", {}, []) == {"data": []}


async def test_the_client_goes_through_a_socks_proxy_as_desktops_spell_it(proxy_port, banz):
    login = {"BANZ_URL": "http://banz.test", "BANZ_TOKEN": "token"}
    proxy = f"socks://127.0.0.1:{proxy_port}/"
    done = await asyncio.to_thread(
        banz.run, "users", "list", all_proxy=proxy, http_proxy="", **login
    )
    assert done.returncode == 0, done.stderr


def conda_channel(folder):
    """With one package, which stands for PostgreSQL."""
    record = {"name": "postgresql", "version": "17.0", "build": "0", "build_number": 0}
    record |= {"depends": [], "subdir": "noarch", "noarch": "generic"}
    files = {"info/index.json": json.dumps(record), "info/files": "bin/initdb", "bin/initdb": ""}
    for name, text in files.items():
        (path := folder / "package" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (noarch := folder / "channel" / "noarch").mkdir(parents=True)
    with tarfile.open(noarch / "postgresql-17.0-0.tar.bz2", "w:bz2") as package:
        for name in files:
            package.add(folder / "package" / name, name)
    index = {"packages": {"postgresql-17.0-0.tar.bz2": record}}
    (noarch / "repodata.json").write_text(json.dumps(index))
    app = FastAPI()
    app.mount("/channel", StaticFiles(directory=noarch.parent))
    return app


async def test_postgresql_is_fetched_through_a_socks_proxy(tmp_path, monkeypatch):
    async with served(conda_channel(tmp_path)) as url, socks_proxy(url) as port:
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{port}")
        for name in ("http_proxy", "no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "")
        monkeypatch.setattr(binaries, "installed_folders", list)
        config = Config(cache_dir=tmp_path / "cache", conda_channel="http://conda.test/channel")
        assert (await binaries.postgres_bin(config, None) / "initdb").exists()
