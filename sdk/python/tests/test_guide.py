"""The guide's own code, run as its reader would."""

import re
from pathlib import Path

from conftest import learned

GUIDE = Path(__file__).parents[3] / "docs" / "assistant.md"


def test_the_assistant_remembers_each_customer_and_erases_one(banz, model, monkeypatch, tmp_path):
    monkeypatch.setenv("CHAT_MODEL", "any")
    monkeypatch.chdir(tmp_path)
    program, *steps = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    names = {}
    exec(program, names)
    names["banz"].turn_timeout = 60
    for step in steps:
        exec(step, names)
        learned(banz.user("ann"))

    _, to_ann, to_bob, to_ann_erased = map(repr, model.shown)
    assert "allergic to peanuts" in to_ann
    assert "allergic" not in to_bob + to_ann_erased
    assert "allergic to peanuts" in (tmp_path / "ann.json").read_text()
