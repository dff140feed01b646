from datetime import UTC, datetime

import pytest

from tests.transfer.files import read, refusal


def dated(written):
    return [{"text": "a"}, {"text": "b", "created_at": written}]


@pytest.mark.parametrize(
    "written",
    [
        *("2026-03-02T15:15:00Z", "2026-03-02 15:15", "2026-03-02T23:15:00.0000000+0800"),
        *(
            "2026/3/2 15:15:00",
            "2026.3.2 3:15 PM",
            "2026/3/2 下午3:15:00",
            "２０２６/３/２ １５:１５",
        ),
        *("2026年3月2日 15时15分", "2026年03月02日 星期一 下午3点15分", "20260302151500"),
        *("March 2, 2026 3:15 pm", "Mon, 02 Mar 2026 15:15:00 GMT", "2 Mar 2026 23:15 UTC+8"),
        "Mon Mar 02 2026 23:15:00 GMT+0800 (China Standard Time)",
        *(1772464500, 1772464500.0, "1772464500000", "/Date(1772464500000+0800)/"),
    ],
)
def test_spellings_of_one_moment(written):
    assert read(dated(written))[1].created_at == datetime(2026, 3, 2, 15, 15, tzinfo=UTC)


@pytest.mark.parametrize("written", ["25/03/2026", "3/25/2026", "25.3.2026", 20260325])
def test_a_day_that_cannot_be_a_month_settles_the_order(written):
    assert read(dated(written))[1].created_at == datetime(2026, 3, 25, tzinfo=UTC)


def test_an_ambiguous_day_names_both_readings():
    assert refusal(dated("01/02/2026")).startswith(
        'Entry 2 (line 1): created_at: "01/02/2026" may mean 2026-01-02 or 2026-02-01. Write it'
    )


@pytest.mark.parametrize(
    "written",
    [
        *("March 2026", "26/3/2", "March 2", "yesterday", "2026-13-02", "2026-02-30", "0001-01-01"),
        *("2026-03-02 09:15 CST", "2026", 45000, True, [], {}, 1e300, "9" * 5_000),
    ],
    ids=lambda written: str(written)[:20],
)
def test_nothing_is_guessed(written):
    assert refusal(dated(written)).startswith("Entry 2 (line 1): created_at: ")
