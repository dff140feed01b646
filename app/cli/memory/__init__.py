"""`banz memory`."""

import click

from app.cli.lazy import LazyGroup

COMMANDS = {
    "list": "memory.reading:list_memories",
    "search": "memory.recalling:search",
    "recall": "memory.recalling:recall",
    "show": "memory.reading:show",
    "add": "memory.writing:add",
    "correct": "memory.writing:correct",
    "tag": "memory.writing:tag",
    "forget": "memory.moving:forget",
    "restore": "memory.moving:restore",
    "promote": "memory.moving:promote",
    "erase": "memory.moving:erase",
    "versions": "memory.reading:versions",
    "revert": "memory.writing:revert",
    "sources": "memory.reading:sources",
    "pick": "memory.picking:pick",
    "device": "memory.device:device",
    "reviews": "memory.reviews:reviews",
    "remember": "memory.proposing:remember",
    "propose": "memory.proposing:propose",
    "turn": "memory.handing_over:turn",
    "sync": "memory.handing_over:sync",
    "sessions": "memory.learning:sessions",
    "learn": "memory.learning:learn",
    "jobs": "memory.learning:jobs",
    "status": "memory.status:status",
    "export": "memory.exporting:export",
    "import": "memory.importing:import_memories",
}


@click.group(cls=LazyGroup, table=COMMANDS)
def memory() -> None:
    """Save, find, review and manage memories."""
