"""The soak's verdict is worth only as much as its ledger notices."""

from benchmarks.soak.ledger import Entry, Ledger


def ledger():
    entries = [
        Entry("1", "own", False),
        Entry("2", "shared", True),
        Entry("3", "gone", True, "forgotten", 2),
    ]
    return Ledger(entries, {"learned"})


def stored(text, status="active", version=1):
    return {"text": text, "status": status, "version": version}


def test_it_notices_a_lost_doubled_or_twice_changed_write():
    rest = [stored("shared"), stored("gone", "forgotten", 2), stored("learned")]
    assert ledger().differences([stored("own"), *rest]) == []
    assert len(ledger().differences(rest)) == 1
    assert len(ledger().differences([stored("own"), stored("own"), *rest])) == 1
    assert len(ledger().differences([stored("own", version=2), *rest])) == 2


def test_it_notices_what_was_forgotten_or_not_readable():
    book, items = ledger(), [stored(text) for text in ("own", "shared", "gone", "learned", "alien")]
    assert len(book.wrongly_shown(items, to_guest=False)) == 2
    assert len(book.wrongly_shown(items, to_guest=True)) == 5
    book.guest_may_read = True
    assert len(book.wrongly_shown(items, to_guest=True)) == 4


def test_an_excerpt_is_wrong_for_a_stranger_elsewhere_or_after_forgetting():
    ledger = Ledger(untouched={"kept"}, said={"1": ("kept", True), "2": ("gone", False)})

    def wrong(turn_id, text, to_guest=False, in_project=True):
        excerpts = [{"turn_id": turn_id, "text": text}]
        return ledger.wrongly_quoted(excerpts, to_guest=to_guest, in_project=in_project)

    assert not wrong("1", "kept")
    assert wrong("1", "kept", to_guest=True)
    assert wrong("1", "kept", in_project=False)
    assert wrong("2", "You said: gone")
    assert wrong("3", "never said")
