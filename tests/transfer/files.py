"""Sample files, and reading them without a server."""

import base64
import io
import json
import zipfile
from pathlib import Path

import pytest

from app.errors import Invalid
from app.schemas.transfer import ImportOptions
from app.services.transfer.readers.checking import ImportedMemory
from app.services.transfer.reading import File, batches, survey_file

SAMPLES = {path.name: path.read_text("utf-8") for path in Path(__file__).parent.glob("samples/*")}
JSON_SAMPLES = ["export.json", "mem0.json", "graph.jsonl"]


def as_bytes(file):
    if not isinstance(file, str | bytes):
        file = json.dumps(file)
    return file if isinstance(file, bytes) else file.encode()


def survey(file, **options):
    return survey_file(File(as_bytes(file), ImportOptions(**options)))


def read(file, **options):
    every = range(len(survey(file, **options).memories))
    found = batches(File(as_bytes(file), ImportOptions(**options)), ImportedMemory, every)
    return [memory.draft for batch in found for memory in batch]


def texts(file, **options):
    return [draft.content.text for draft in read(file, **options)]


def tagged(file, **options):
    return [(draft.content.text, *draft.content.tags) for draft in read(file, **options)]


def noticed(notices):
    return [(notice.place, notice.reason) for notice in notices.listed]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def refusal(file, **options):
    with pytest.raises(Invalid) as refused:
        survey(file, **options)
    assert refused.value.code == "bad_file"
    return refused.value.detail


def folder(files):
    encoded = [
        {"name": name, "content_base64": base64.b64encode(as_bytes(content)).decode()}
        for name, content in files.items()
    ]
    return {"format": "banz-notes", "files": encoded}
