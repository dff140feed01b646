"""The server's log: plain lines on a terminal, JSON elsewhere, and users' text in neither."""

import json
import logging
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from app.config import Config
from app.errors import StartupError

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
access_log = logging.getLogger("app.access")


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if not record.name.startswith("app."):
            # A library's arguments and later lines may quote what it was given.
            message = str(record.msg).partition("\n")[0]
        error = record.exc_info[1] if record.exc_info else None
        moment = datetime.fromtimestamp(record.created, UTC)
        if not self._as_json:
            return f"{moment.astimezone():%X} {message}\n{_trace(error)}".rstrip()
        entry = {
            "time": moment.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": message,
            "request_id": request_id.get(),
            "error": _trace(error) or None,
            **getattr(record, "fields", {}),
        }
        return json.dumps({name: value for name, value in entry.items() if value is not None})


def _trace(error: BaseException | None) -> str:
    """Where and what kind, but not the message: drivers and parsers quote values in theirs."""
    if error is None:
        return ""
    safe = error if isinstance(error, StartupError) else getattr(error, "sqlstate", None)
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{_trace(error.__cause__)}{frames}{type(error).__name__} {safe or ''}\n"


def configure_logging(config: Config) -> None:
    as_json = config.log_format == "json" or (not config.log_format and not sys.stderr.isatty())
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=as_json))
    # Libraries stay at warnings: below that they log URLs and queries.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("app").setLevel(config.log_level.upper())
    access_log.disabled = not as_json and config.log_level != "debug"
