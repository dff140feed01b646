import json
from pathlib import Path

import pytest

from training.overlap import EvaluationTexts, example_files, overlapping


def test_no_example_nearly_equals_a_text_that_it_is_measured_on():
    evaluation = EvaluationTexts(Path(__file__).parents[2] / "benchmarks" / "data")
    assert evaluation
    assert example_files()
    assert [line for file in example_files() for line in overlapping(evaluation, file)] == []


@pytest.mark.parametrize(
    ("line", "overlaps"),
    [
        ("our ferry leaves from pier nine", True),
        ("Sure. ‖ btw ⟦s|Our ferry leaves from pier nine now⟧, fix the map", True),
        ("我养了两只乌龟 | = 我家的阳台朝着西南方向", True),
        ("Our bus leaves from the square", False),
        ("Thanks a lot", False),
    ],
)
def test_a_copy_is_found_wherever_it_stands_in_a_line(tmp_path, line, overlaps):
    rows = [{"user": "Thanks a lot. Our ferry leaves from Pier Nine!"}, ["我家阳台朝着西南方向。"]]
    (tmp_path / "turns.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert EvaluationTexts(tmp_path).overlap(line) is overlaps
