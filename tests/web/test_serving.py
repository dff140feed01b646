"""The page's files, which need no browser to check."""

import re
from pathlib import Path
from typing import get_args

import pytest

import app.web
from app.learners.base import DropReason

STATIC = Path(app.web.__file__).with_name("static")


@pytest.mark.parametrize("path", ["/", "/page/main.js", "/page/logo.svg"])
async def test_the_page_needs_no_token_and_has_a_strict_policy(service, path):
    answer = await service.http.get(path)

    policy = answer.headers["Content-Security-Policy"]
    assert answer.status_code == 200
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe-|\*|https?:", policy)


@pytest.mark.parametrize(
    "path", ["/v1/nothing", "/nothing", "/page/none.js", "/page/%2e%2e/page.py"]
)
async def test_other_paths_keep_the_apis_own_404(service, path):
    answer = await service.http.get(path)

    assert answer.status_code == 404
    assert answer.headers["Content-Type"] == "application/problem+json"


def test_every_vendored_script_has_its_licence():
    scripts = list((STATIC / "vendor").glob("*.js"))

    assert scripts
    assert [s.name for s in scripts if not s.with_suffix(".LICENSE").exists()] == []


def test_the_page_has_words_for_every_reason_that_a_learner_drops_a_fact():
    wording = (STATIC / "conversations" / "turn.js").read_text(encoding="utf-8")

    assert [reason for reason in get_args(DropReason) if f" {reason}: [" not in wording] == []
