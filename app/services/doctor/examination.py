"""Every check of what a server with these settings depends on."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from app.config import Config
from app.db.database import is_outage
from app.db.embedded.binaries import postgres_bin
from app.errors import StartupError
from app.services.doctor import database, folders, models, vectors
from app.services.doctor.finding import Finding, Level
from app.services.stores import existing_database, has_database


async def examine(config: Config) -> AsyncIterator[Finding]:
    for finding in folders.check_folders(config):
        yield finding
    async with AsyncExitStack() as stack:
        usable = None
        try:
            if has_database(config):
                db = await stack.enter_async_context(existing_database(config, "banz doctor"))
                async for finding in database.check_server(config, db):
                    yield finding
                yield (schema := await database.check_schema(db))
                if schema.level is Level.OK:
                    yield await database.check_jobs(db)
                    usable = db
            else:
                programs = await postgres_bin(config, None)
                yield Finding(Level.OK, "database", f"`banz serve` will make one with {programs}")
        except StartupError as error:
            yield Finding(Level.FAIL, "database", str(error))
        except Exception as error:
            remedy = "Is it up?" if is_outage(error) else "Does this role own banz's tables?"
            yield Finding(Level.FAIL, "database", f"It failed ({type(error).__name__}). {remedy}")
        if config.embeds:
            yield await vectors.check_index(config, usable)
    yield await models.check_embedder(config)
    yield await models.check_learner(config)
