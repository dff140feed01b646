"""`python -m app.openapi` prints the API description."""

import json
import sys

from app.main import create_app


def description_text() -> str:
    return json.dumps(create_app(None).openapi(), ensure_ascii=False, indent=2) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(description_text().encode())
