"""Reading a database URL as providers hand it out.

asyncpg sends every parameter that it does not know to the server as a setting, and the server
refuses those that were meant for libpq or for an ORM.
"""

from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

import certifi

_FOR_OTHER_CLIENTS = frozenset(
    {
        # libpq
        "channel_binding", "connect_timeout", "fallback_application_name", "gssencmode",
        "keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval",
        "load_balance_hosts", "sslcertmode", "sslcompression", "sslsni",
        # Prisma, Supabase, node-postgres and SQLAlchemy
        "connection_limit", "pgbouncer", "pool_timeout", "prepared_statement_cache_size",
        "schema", "socket_timeout", "ssl", "statement_cache_size", "supa", "uselibpqcompat",
    }
)  # fmt: skip
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}


class Address(NamedTuple):
    url: str
    connect_seconds: int
    names_pooler: bool


def read_url(url: str) -> Address:
    base, _, query = url.strip().partition("?")
    given = dict(parse_qsl(query))
    kept = {name: value for name, value in given.items() if name not in _FOR_OTHER_CLIENTS}
    if mode := given.get("sslmode") or given.get("ssl"):
        kept["sslmode"] = _SSL_MODES.get(mode.lower(), mode)
    if given.get("sslrootcert") == "system":
        kept = {"sslmode": "verify-full"} | kept | {"sslrootcert": certifi.where()}
    if given.get("schema", "public") != "public":
        kept.setdefault("search_path", given["schema"])
    base = base.replace("postgresql+asyncpg://", "postgresql://", 1)
    seconds = given.get("connect_timeout", "")
    return Address(
        f"{base}?{urlencode(kept, quote_via=quote)}" if kept else base,
        int(seconds) if seconds.isdecimal() else 0,
        given.get("pgbouncer", "").lower() == "true",
    )
