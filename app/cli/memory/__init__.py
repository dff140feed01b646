"""`banz memory`."""

import click

from app.cli.shared.command import LazyGroup

COMMANDS = {
    "list": "memory.memories:list_memories",
    "search": "memory.recall:search",
    "recall": "memory.recall:recall",
    "profile": "memory.recall:profile",
    "excerpts": "memory.recall:excerpts",
    "show": "memory.memories:show",
    "add": "memory.memories:add",
    "correct": "memory.memories:correct",
    "tag": "memory.memories:tag",
    "forget": "memory.lifecycle:forget",
    "restore": "memory.lifecycle:restore",
    "promote": "memory.lifecycle:promote",
    "erase": "memory.lifecycle:erase",
    "versions": "memory.memories:versions",
    "revert": "memory.memories:revert",
    "sources": "memory.memories:sources",
    "pick": "memory.picks:pick",
    "device": "memory.notes:device",
    "reviews": "memory.reviews:reviews",
    "remember": "memory.reviews:remember",
    "propose": "memory.reviews:propose",
    "turn": "memory.conversations:turn",
    "sync": "memory.conversations:sync",
    "sessions": "memory.conversations:sessions",
    "learn": "memory.jobs:learn",
    "jobs": "memory.jobs:jobs",
    "status": "memory.status:status",
    "export": "memory.transfer:export",
    "import": "memory.transfer:import_memories",
    "import-chats": "memory.chats:import_chats",
}


@click.group(cls=LazyGroup, table=COMMANDS)
def memory() -> None:
    """Save, find, review and manage memories."""
