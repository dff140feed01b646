"""CSV with a header, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TextIO

from app import limits
from app.services.transfer.readers.entry import BadFile, Entry, Kind, Place, Reading, keyword
from app.services.transfer.readers.markdown import row_text
from app.services.transfer.readers.records import is_chosen_users

_DELIMITERS = ",;\t"
_LINES_ABOVE_HEADER = 10
_COLUMN_NAME = re.compile(r"\w[\w ()/.#%-]{0,39}")
# Each field's column names, the surest first.
_COLUMNS = {
    "text": "text memory content memories fact body note notes description 内容 记忆 正文 备注",
    "title": "title name subject 标题 名称",
    "tags": "tags tag categories category labels 标签 分类",
    "createdat": "createdat created createdtime date time timestamp 创建时间 日期 时间",
    "updatedat": "updatedat updated modified 更新时间",
    "saidat": "saidat",
    "expiresat": "expiresat expires 到期时间",
    "pinned": "pinned 置顶",
    "state": "status state 状态",
    "userid": "userid",
    "id": "id hash 序号 编号",
}
_STATES = {"": None, "active": None, "forgotten": "forgotten", "archived": "forgotten"}


class Header(NamedTuple):
    lines_above: int
    delimiter: str


def find_header(head: str, *, surely_a_table: bool) -> Header | None:
    """A row that names a column of text, or names as many columns as the rows below have."""
    lines = head.split("\n")
    guesses = []
    for above in range(min(len(lines), _LINES_ABOVE_HEADER)):
        for delimiter in _DELIMITERS:
            names, *rows = _first_rows(lines[above:], delimiter) or [[]]
            named = [name.strip() for name in names if name.strip()]
            if not (
                lines[above].strip(f" {_DELIMITERS}")
                and named
                and all(map(_COLUMN_NAME.fullmatch, named))
            ):
                continue
            aligned = len(named) > 1 and rows and all(len(row) == len(names) for row in rows)
            fields = _fields(names)
            known = "text" in fields and (len(fields) > 1 or aligned or surely_a_table)
            is_terse = not any(name.startswith(" ") for name in names) and len(rows) > 1
            if known or (aligned and (surely_a_table or (is_terse and not above))):
                guesses.append(((known, len(fields), len(named), -above), Header(above, delimiter)))
        in_code = above and lines[above].startswith("```")
        if not surely_a_table and (in_code or lines[above].lstrip().startswith(("- ", "* ", "|"))):
            break
    return max(guesses)[1] if guesses else None


def table_entries(text: TextIO, header: Header, reading: Reading) -> Iterator[Entry]:
    lines = islice(iter(partial(text.readline, limits.LINE_CHARS), ""), header.lines_above, None)
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    try:
        names = [name.strip() for name in next(rows)]
        columns = _fields(names)
        for row in rows:
            place = reading.place(header.lines_above + rows.line_num)
            cells = [cell.strip() for cell in row]
            if any(cells[len(names) :]):
                problem = "this row has more cells than the header. Put its text in quotes."
                raise BadFile(place, problem)
            if any(cells) and cells not in (names, ["```"]):
                cells += [""] * (len(names) - len(cells))
                yield from _row_entries(place, names, columns, cells, reading)
    except csv.Error as error:
        line = header.lines_above + rows.line_num
        raise BadFile(Place(line), f"the CSV is broken: {error}.") from None


def _row_entries(
    place: Place, names: list[str], columns: dict[str, int], cells: list[str], reading: Reading
) -> Iterator[Entry]:
    if "text" not in columns:
        yield Entry(Kind.CSV, place, {"text": row_text(names, cells)})
        return
    fields: dict[str, Any] = {field: cells[at] for field, at in columns.items()}
    state = keyword(fields.get("state", ""))
    if not is_chosen_users(fields, reading):
        return
    if state == "deleted":
        reading.skipped.add("deleted", "It was deleted.", place)
    elif not fields["text"]:
        reading.skipped.add("empty", "Its text is empty.", place)
    else:
        used = {at for field, at in columns.items() if field != "state" or state in _STATES}
        others = {name: cells[at] for at, name in enumerate(names) if at not in used and cells[at]}
        yield Entry(Kind.CSV, place, fields | {"status": _STATES.get(state), "metadata": others})


def _fields(names: list[str]) -> dict[str, int]:
    """Which column holds which field."""
    found = {keyword(name): at for at, name in enumerate(names)}
    return {
        field: found[known]
        for field, spellings in _COLUMNS.items()
        if (known := next((name for name in spellings.split() if name in found), None))
    }


def _first_rows(lines: list[str], delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter)
    return list(islice((row for row in rows if any(row)), 4))
