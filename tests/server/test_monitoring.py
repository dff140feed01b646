import json
import logging

import httpx
from prometheus_client.parser import text_string_to_metric_families

from app.config import Config
from app.logs import configure_logging
from tests.support.api import User
from tests.support.endpoints import EMBEDDINGS


async def samples(user):
    page = (await user.send("GET", "/metrics")).raise_for_status().text
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }


async def test_metrics_show_stages_degraded_answers_queues_and_model_errors(start, endpoints):
    await (await start(**EMBEDDINGS)).indexed()
    service = await start(**EMBEDDINGS, run_workers=False)
    await service.indexed()
    grant = {"organization_ids": [], "operations": ["get_metrics"]}
    issued = await service.admin.post("/v1/service-tokens", {"name": "scrape", "service": grant})
    scraper = User(service.http, issued["token"])
    before = await samples(scraper)

    await service.admin.save("Not indexed yet")
    await service.admin.say("Not learned yet")
    endpoints.embeddings.interfere = lambda texts: httpx.Response(500)
    await service.admin.recall("indexed")
    after = await samples(scraper)
    for key in [
        ("banz_index_pending",),
        ("banz_jobs", "queued"),
        ("banz_recall_stage_seconds_count", "literal"),
        ("banz_recall_degraded_total", "literal_only"),
        ("banz_model_errors_total", "ModelUnavailable", "recall"),
        ("banz_requests_total", "recall_memories", "200"),
    ]:
        assert after[key] - before.get(key, 0) == 1, key
    assert after[("banz_index_lag_seconds",)] > 0


def test_the_log_is_json_with_request_ids_and_no_users_text(banz, database_url):
    server = banz.serve(BANZ_DATABASE_URL=database_url, BANZ_ADMIN_TOKEN="t0ken-Zebra")
    headers = {"Authorization": "Bearer t0ken-Zebra", "X-Request-Id": "req-1"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as client:
        assert (
            client.post("/v1/memories", json={"text": "Zebra"}).headers["X-Request-Id"] == "req-1"
        )
        client.get("/v1/search", params={"query": "Zebra"})
        client.post("/v1/memories", json={"text": ["Zebra"]})
        client.get("/Zebra")
    server.stop()
    entries = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert [(e["operation"], e["status"]) for e in entries if e.get("request_id") == "req-1"] == [
        ("create_memory", 201),
        ("search_memories", 200),
        ("create_memory", 422),
        ("other", 404),
    ]
    assert "Zebra" not in server.output


async def test_an_unforeseen_error_is_logged_without_its_values(service, ann, capsys, monkeypatch):
    await service.sql("ALTER TABLE memories ADD CHECK (length(text) < 3)")
    monkeypatch.setattr(logging.root, "handlers", [])
    configure_logging(Config(log_format="json"))
    answer = await ann.send("POST", "/v1/memories", {"text": "Zebra"})
    assert (answer.status_code, answer.json()["code"]) == (500, "internal_error")
    logged = capsys.readouterr().err
    entry = json.loads(logged.splitlines()[0])
    assert entry["request_id"] == answer.headers["X-Request-Id"]
    assert "CheckViolationError" in entry["error"]
    assert "ebra" not in logged + answer.text
