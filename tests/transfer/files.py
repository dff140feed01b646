"""Sample files, and reading them without a server."""

import base64
import json
from pathlib import Path

import pytest

from app.errors import Invalid
from app.services.transfer.reading import batches, survey_file

SAMPLES = {path.name: path.read_text("utf-8") for path in Path(__file__).parent.glob("samples/*")}
JSON_SAMPLES = ["export.json", "mem0.json", "graph.jsonl"]


def as_bytes(file):
    if not isinstance(file, str | bytes):
        file = json.dumps(file)
    return file if isinstance(file, bytes) else file.encode()


def read(file):
    data = as_bytes(file)
    every = range(len(survey_file(data).hashes))
    return [draft for batch in batches(data, every) for draft in batch]


def texts(file):
    return [draft.text for draft in read(file)]


def tagged(file):
    return [(draft.text, *draft.tags) for draft in read(file)]


def refusal(file):
    with pytest.raises(Invalid) as refused:
        survey_file(as_bytes(file))
    assert refused.value.code == "bad_file"
    return refused.value.detail


def folder(files):
    encoded = [
        {"name": name, "content_base64": base64.b64encode(as_bytes(content)).decode()}
        for name, content in files.items()
    ]
    return {"format": "banz-notes", "files": encoded}
