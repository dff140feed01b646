"""What of a memory is embedded. A long one goes in pieces, or its details would be averaged out."""

from app.text.normalize import own_title
from app.text.sentences import packed, sentences, size
from app.tuning import DEFAULT_TUNING, Tuning

_PIECE_BYTES = 200
_MOST_PIECES = 32


def pieces(title: str, text: str, tuning: Tuning = DEFAULT_TUNING) -> list[str]:
    heading = f"{own}\n" if (own := own_title(title, text)) else ""
    if (length := size(text)) <= tuning.whole_memory_bytes:
        return [heading + text]
    shortest = max(_PIECE_BYTES, length // _MOST_PIECES)
    return [
        heading + piece
        for piece in packed(sentences(text, tuning.whole_memory_bytes), shortest) or [text]
    ]
