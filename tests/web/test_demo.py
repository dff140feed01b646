import re
from pathlib import Path

import httpx


def test_the_demo_has_an_example_and_leaves_nothing_behind(banz, tmp_path):
    login = tmp_path / "config" / "credentials.json"
    login.parent.mkdir()
    login.write_text(kept := '{"url": "http://127.0.0.1:9", "token": "mine", "from_serve": true}')

    demo = banz.serve("--demo", BANZ_DATABASE_URL=f"postgresql:///real?host={tmp_path}")
    token_file = Path(re.search(r"cat '(.+)'", demo.output)[1])
    headers = {"Authorization": f"Bearer {token_file.read_text()}"}
    with httpx.Client(base_url=demo.url, headers=headers, trust_env=False, timeout=120) as http:
        memories = http.get("/v1/memories").json()["items"]
        reviews = http.get("/v1/reviews").json()["items"]
        conversations = http.get("/v1/sessions").json()["items"]

    assert {memory["pinned"] for memory in memories} == {True, False}
    assert {memory["expired"] for memory in memories} == {True, False}
    assert any(memory["metadata"] for memory in memories)
    assert {conversation["turns"] for conversation in conversations} == {1, 2}
    assert {memory["text"].isascii() for memory in memories} == {True, False}
    assert {memory["writable"] for memory in memories} == {True, False}
    assert {"conflict", "correction"} <= {review["relation"] for review in reviews}
    assert demo.stop() == 0
    assert not token_file.parent.exists()
    assert not (tmp_path / "data").exists()
    assert login.read_text() == kept


async def test_the_printed_link_opens_the_example(open_tab, banz):
    demo = banz.serve("--demo")

    tab = await open_tab(re.search(r"http\S+#code=\S+", demo.output)[0], locale="en-US")

    await tab.open("Money is stored in cents")
    await tab.main.shows("Acme / Billing API", "v2 · Corrected")
