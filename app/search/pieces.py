"""What of a memory is embedded."""

from app.text.normalize import own_title

# A Chinese character is up to one token, and the default model reads 512.
_PIECE_CHARS = 500
_OVERLAP_CHARS = 60


def pieces(title: str, text: str) -> list[str]:
    heading = f"{own}\n" if (own := own_title(title, text)) else ""
    starts = range(0, max(1, len(text) - _OVERLAP_CHARS), _PIECE_CHARS - _OVERLAP_CHARS)
    return [heading + text[start : start + _PIECE_CHARS] for start in starts]
