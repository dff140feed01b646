"""Every operation, as owner, editor, viewer and outsider."""

import pytest

from app.main import create_app
from app.routers.description import operations

CALLERS = ("owner", "editor", "viewer", "outsider")
OK = "ok"
ANYONE = (OK, OK, OK, OK)
READERS = (OK, OK, OK, 404)
WRITERS = (OK, OK, 403, 404)
SCOPE_ADMIN = (OK, 403, 403, 404)
SERVER_ADMIN = (OK, 403, 403, 403)
ONESELF = (OK, 404, 404, 404)

FILE = b'{"format": "banz-memory", "version": 1, "memories": [{"text": "Imported"}]}'
TURN = {"session_id": "s", "turn_id": "t", "messages": [{"role": "user", "text": "Hello"}]}
GRANT = {"organization_ids": [], "operations": ["recall_memories"]}

# Each operation: who succeeds, and its body and query. "{name}" stands for one of the owner's ids.
EXPECTED = {
    "check_health": (ANYONE,),
    "check_readiness": (ANYONE,),
    "get_metrics": (SERVER_ADMIN,),
    "get_me": (ANYONE,),
    "delete_me": ((403,) * 4,),
    "list_users": (SERVER_ADMIN,),
    "create_user": (SERVER_ADMIN, {"name": "new"}),
    "delete_user": (SERVER_ADMIN,),
    "create_token": (ONESELF, {"name": "new"}),
    "list_tokens": (ONESELF,),
    "revoke_token": (ONESELF,),
    "create_service_token": (SERVER_ADMIN, {"name": "new", "service": GRANT}),
    "create_sign_in_code": (ANYONE,),
    "redeem_sign_in_code": ((401,) * 4, {"code": "guessed"}),
    "list_scopes": (ANYONE,),
    "create_scope": (SCOPE_ADMIN, {"kind": "topic", "name": "new", "parent_id": "{scope_id}"}),
    "get_scope": (READERS,),
    "rename_scope": (SCOPE_ADMIN, {"name": "new"}),
    "delete_scope": (SCOPE_ADMIN, None, {"confirm": "true"}),
    "list_members": (READERS,),
    "set_member": (SCOPE_ADMIN, {"role": "admin"}),
    "remove_member": (SCOPE_ADMIN,),
    "create_memory": (WRITERS, {"text": "New", "scope_id": "{scope_id}"}),
    "list_memories": (READERS, None, {"scope_id": "{scope_id}"}),
    "apply_batch": (WRITERS, {"action": "forget", "ids": ["{memory_id}"]}),
    "get_memory": (READERS,),
    "correct_memory": (WRITERS, {"text": "Changed"}),
    "erase_memory": (WRITERS,),
    "forget_memory": (WRITERS,),
    "restore_memory": (WRITERS,),
    "promote_memory": (WRITERS,),
    "list_versions": (READERS,),
    "revert_memory": (WRITERS,),
    "list_sources": (READERS,),
    "recall_memories": (READERS, {"query": "zebra", "scope_id": "{scope_id}"}),
    "get_profile": (ANYONE,),
    "search_excerpts": (ANYONE, None, {"query": "zebra"}),
    "search_memories": (ANYONE, None, {"query": "zebra"}),
    "explain_recall": (ANYONE, {"query": "zebra"}),
    "get_index": (ANYONE,),
    "rebuild_index": ((409, 403, 403, 403),),
    "get_status": (ANYONE,),
    "submit_turn": (READERS, TURN | {"scope_id": "{scope_id}"}),
    "remember_fact": (WRITERS, {"text": "A new fact", "scope_id": "{scope_id}"}),
    "list_sessions": (ANYONE,),
    "learn_session": (ONESELF,),
    "list_turns": (ONESELF,),
    "erase_session": (ONESELF,),
    "list_jobs": (ANYONE,),
    "get_job": (ONESELF,),
    "resume_job": (ONESELF,),
    "cancel_job": (ONESELF,),
    "propose_correction": (WRITERS, {"text": "Changed", "reason": "Outdated"}),
    "list_reviews": (ANYONE,),
    "get_review": (READERS,),
    "edit_review": (WRITERS, {"text": "Changed"}),
    "approve_review": (WRITERS,),
    "reject_review": (WRITERS,),
    "undo_review": ((409, 409, 403, 404),),
    "settle_reviews": (WRITERS, {"action": "reject", "items": [{"id": "{review_id}"}]}),
    "export_memories": (ANYONE,),
    "preview_import": (ANYONE, FILE),
    "import_memories": ((OK, 409, 409, 409), FILE, {"fingerprint": "{fingerprint}"}),
    "get_export_contents": (ANYONE,),
    "start_import": (ANYONE, FILE, {"fingerprint": "{fingerprint}"}),
    "get_import": (ONESELF,),
    "cancel_import": (ONESELF,),
    "get_settings": (ANYONE,),
    "update_settings": (ANYONE, {"inject": True}),
    "list_events": (ANYONE,),
}

DESCRIPTION = create_app(None).openapi()
ROUTES = {
    operation["operationId"]: (method.upper(), path)
    for path, methods in DESCRIPTION["paths"].items()
    for method, operation in methods.items()
}


def filled(value, ids):
    if isinstance(value, dict):
        return {key: filled(inner, ids) for key, inner in value.items()}
    if isinstance(value, list):
        return [filled(inner, ids) for inner in value]
    return value.format(**ids) if isinstance(value, str) else value


async def waiting_import(owner, service):
    await service.sql("DELETE FROM jobs WHERE kind = 'import'")
    return (await owner.post("/v1/import/jobs", content=FILE, fingerprint="any"))["id"]


async def set_the_stage(service, users):
    owner, team = service.admin, await service.admin.team()
    other = await service.user(f"other-{team.org}")
    for user, role in ((users["editor"], "editor"), (users["viewer"], "viewer"), (other, "viewer")):
        await owner.grant(team.project, user, role)
    memory = await owner.save("The zebra crossing is closed", team.project)
    correction = {"text": "The zebra crossing is open", "reason": "It reopened."}
    review = await owner.post(f"/v1/memories/{memory['id']}/corrections", correction)
    return {
        "scope_id": team.project,
        "memory_id": memory["id"],
        "version": 1,
        "review_id": review["review_id"],
        "user_id": other.id,
        "token_id": (await owner.get(f"/v1/users/{other.id}/tokens"))["items"][0]["id"],
        "session_id": "chat",
        "job_id": await owner.say("About the zebra crossing"),
        "import_id": await waiting_import(owner, service),
        "fingerprint": (await owner.post("/v1/import/preview", content=FILE))["fingerprint"],
    }


def test_every_operation_is_listed_here():
    assert set(EXPECTED) == {operation["operationId"] for operation in operations(DESCRIPTION)}


@pytest.mark.parametrize("caller", CALLERS)
async def test_every_operation(start, caller):
    service = await start(embedding_model="none", run_workers=False)
    users = {name: await service.user(name) for name in CALLERS[1:]} | {"owner": service.admin}
    expected, got, ids = {}, {}, None
    for name, (outcomes, *request) in EXPECTED.items():
        ids = ids or await set_the_stage(service, users)
        body, query = filled([*request, None, None][:2], ids)
        method, path = ROUTES[name]
        sent = {"content": body} if isinstance(body, bytes) else {"body": body}
        answer = await users[caller].send(method, path.format(**ids), **sent, **query or {})
        expected[name] = outcomes[CALLERS.index(caller)]
        got[name] = OK if answer.is_success else answer.status_code
        if caller == "outsider":
            assert "zebra" not in answer.text, name
        if answer.is_success and method != "GET":
            ids = None
    assert got == expected


async def test_without_a_token_only_the_open_operations_answer(service):
    any_id = "00000000-0000-0000-0000-000000000000"
    open_to_all = set()
    for name, (method, path) in ROUTES.items():
        ids = {part[1:-1]: any_id for part in path.split("/") if part.startswith("{")}
        if (await service.http.request(method, path.format(**ids))).status_code != 401:
            open_to_all.add(name)
    assert open_to_all == {"check_health", "check_readiness", "redeem_sign_in_code"}
