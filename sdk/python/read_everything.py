"""Parses the answer of every operation that reads, with whichever generated SDK is on the path."""

import importlib
import inspect
import os
import pkgutil

from banz_client import AuthenticatedClient, api, models
from banz_client.api.accounts import get_me
from banz_client.api.memories import list_memories

client = AuthenticatedClient(os.environ["BANZ_URL"], os.environ["BANZ_TOKEN"])
me = get_me.sync(client=client)
known = {
    "user_id": me.id,
    "scope_id": me.personal_scope_id,
    "memory_id": list_memories.sync(client=client).items[0].id,
    "query": "ferry",
    "body": models.RecallRequest(query="When does the ferry leave?"),
}

for module in pkgutil.walk_packages(api.__path__, "banz_client.api."):
    name = module.name.rpartition(".")[2]
    if module.ispkg or not name.startswith(
        ("get_", "list_", "search_", "export_", "recall_", "explain_")
    ):
        continue
    operation = importlib.import_module(module.name).sync_detailed
    parameters = inspect.signature(operation).parameters.values()
    needed = {p.name for p in parameters if p.default is p.empty} - {"client"}
    if needed <= known.keys():
        answer = operation(client=client, **{key: known[key] for key in needed})
        assert answer.status_code == 200, (name, answer.content)
        print(name)
