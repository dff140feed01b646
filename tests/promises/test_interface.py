import copy
import json
import re
from pathlib import Path

import pytest

from app.config import Config
from app.openapi import description_text
from app.routers.description import operations
from tests.promises.interface import breaking_changes, public_names
from tests.promises.release import RELEASES

ROOT = Path(__file__).parents[2]
TODAY = json.loads(description_text())


def test_the_committed_description_is_current():
    committed = (ROOT / "openapi" / "openapi.json").read_text(encoding="utf-8")
    assert committed == description_text(), "Run `make openapi`."


def test_every_operation_has_a_name_typed_errors_and_an_example():
    for operation in operations(TODAY):
        name = operation["operationId"]
        assert re.fullmatch(r"[a-z]+(_[a-z]+)+", name)
        for status, answer in operation["responses"].items():
            if status >= "400":
                assert list(answer["content"]) == ["application/problem+json"], name
        assert '"example"' in json.dumps(operation), name


def test_every_variable_is_in_the_reference():
    reference = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [name for name in Config.model_fields if f"`BANZ_{name.upper()}`" not in reference] == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_programs_written_for_a_release_keep_working(release):
    assert breaking_changes(json.loads((release / "openapi.json").read_bytes()), TODAY) == []
    assert set((release / "names.txt").read_text().splitlines()) <= set(public_names())


def changed(change):
    description = copy.deepcopy(TODAY)
    change(description["paths"], description["components"]["schemas"])
    return breaking_changes(TODAY, description)


@pytest.mark.parametrize(
    "change",
    [
        lambda paths, _: paths.pop("/v1/recall"),
        lambda paths, _: paths["/v1/me"]["get"].update(operationId="get_self"),
        lambda paths, _: paths["/v1/memories"]["get"]["parameters"].pop(0),
        lambda paths, _: paths["/v1/memories"]["post"]["responses"].pop("201"),
        lambda _, schemas: schemas["Memory"]["properties"].pop("title"),
        lambda _, schemas: schemas["Memory"]["required"].remove("title"),
        lambda _, schemas: schemas["Memory"]["properties"]["version"].update(type="string"),
        lambda _, schemas: schemas["MemoryCreate"]["required"].append("title"),
        lambda _, schemas: schemas["MemoryCreate"]["properties"]["text"].update(maxLength=10),
        lambda _, schemas: schemas["BatchAction"]["enum"].remove("forget"),
        lambda _, schemas: schemas["MemoryStatus"]["enum"].append("expired"),
        lambda _, schemas: schemas["JobStatus"].pop("enum"),
        lambda _, schemas: schemas["Memory"]["properties"].update(
            title={"anyOf": [{"type": "string"}, {"type": "null"}]}
        ),
    ],
)
def test_a_breaking_change_is_noticed(change):
    assert changed(change)


def test_additions_break_nothing():
    def add(paths, schemas):
        paths["/v1/new"] = paths["/v1/me"]
        schemas["Memory"]["properties"]["extra"] = {"type": "string"}
        schemas["MemoryCreate"]["properties"]["text"]["maxLength"] *= 2
        schemas["BatchAction"]["enum"].append("archive")

    assert changed(add) == []
