"""Generated requests to every operation: no 500, and no reply outside the description."""

import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

pytestmark = pytest.mark.fuzzing

DESCRIPTION = Path(__file__).parents[2] / "openapi" / "openapi.json"
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)
# Real ids in most requests, so that they get past the 404.
SETTINGS = """
[dictionaries.memories]
values = ["{memory_id}"]
[dictionaries.reviews]
values = ["{review_id}"]
[dictionaries.scopes]
values = ["{scope_id}"]

[parameters]
"path.memory_id" = {{ dictionary = "memories", probability = 0.8 }}
"path.review_id" = {{ dictionary = "reviews", probability = 0.8 }}
"path.scope_id" = {{ dictionary = "scopes", probability = 0.8 }}
"query.wait_seconds" = 0
"""


def without_acting_as(description):
    """With that header, an ordinary token is refused before anything else is looked at."""
    for methods in description["paths"].values():
        for operation in methods.values():
            parameters = operation.get("parameters", [])
            operation["parameters"] = [p for p in parameters if p["name"] != "Banz-Act-As"]
    return description


def test_schemathesis(banz, database_url, tmp_path):
    server = banz.serve(BANZ_DATABASE_URL=database_url, BANZ_ADMIN_TOKEN="t")
    headers = {"Authorization": "Bearer t"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as client:
        scope = client.post("/v1/scopes", json={"kind": "project", "name": "p"}).json()
        memory = client.post("/v1/memories", json={"text": "x", "scope_id": scope["id"]}).json()
        correction = {"text": "y", "reason": "z"}
        review = client.post(f"/v1/memories/{memory['id']}/corrections", json=correction).json()
        ids = {"memory_id": memory["id"], "review_id": review["review_id"], "scope_id": scope["id"]}
        (tmp_path / "schemathesis.toml").write_text(SETTINGS.format(**ids))
        description = without_acting_as(json.loads(DESCRIPTION.read_bytes()))
        (tmp_path / "openapi.json").write_text(json.dumps(description))

        # What can end the token that the run itself uses goes last.
        for selection in ("--exclude-method", "--include-method"):
            run = subprocess.run(
                [
                    *(Path(sys.executable).with_name("schemathesis"), "run", "openapi.json"),
                    *("--url", server.url, "--header", "Authorization: Bearer t"),
                    *("--checks", CHECKS, "--phases", "examples,coverage,fuzzing"),
                    *("--seed", "1", "--max-examples", "15", "--generation-database", "none"),
                    *("--suppress-health-check", "all", "--request-timeout", "120"),
                    *(selection, "DELETE", "--no-color"),
                ],
                cwd=tmp_path,
                env=os.environ | {"NO_PROXY": "127.0.0.1"},
                capture_output=True,
                text=True,
            )
            assert run.returncode == 0, run.stdout + run.stderr
    assert '"status": 201' in server.output
    assert '"status": 500' not in server.output
