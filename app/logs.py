"""The server's log."""

import logging

from app.config import Config


def configure_logging(config: Config) -> None:
    # Libraries stay at warnings: below that they log URLs and queries, which hold users' text.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("app").setLevel(config.log_level.upper())
