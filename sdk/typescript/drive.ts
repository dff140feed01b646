// A tour of the API through the generated TypeScript SDK, against BANZ_URL with BANZ_TOKEN.

import assert from "node:assert/strict";

import { createClient } from "./generated/client/index.js";
import * as banz from "./generated/index.js";

const client = createClient({ baseUrl: process.env.BANZ_URL, auth: process.env.BANZ_TOKEN });
const strictly = { client, throwOnError: true } as const;

const body = { text: "办公室在三楼", tags: ["办公"] };
const headers = { "Idempotency-Key": "first" };
const { data: memory } = await banz.createMemory({ ...strictly, body, headers });
assert.equal(memory.status, "active");

const { error: twin } = await banz.createMemory({ client, body });
assert.deepEqual([twin?.code, twin?.memory_id], ["duplicate", memory.id]);

const path = { memory_id: memory.id };
const { data: moved } = await banz.correctMemory({
  ...strictly,
  path,
  body: { text: "办公室在七楼" },
  headers: { "If-Match": "1" },
});
assert.equal(moved.version, 2);
const { data: recall } = await banz.recallMemories({ ...strictly, body: { query: "办公室在几楼？" } });
assert.match(recall.prompt, /七楼/);

const upload = { ...strictly, body: new Blob(["- Likes tea\n- 不吃香菜\n"]) };
const { fingerprint } = (await banz.previewImport(upload)).data;
assert.equal((await banz.importMemories({ ...upload, query: { fingerprint } })).data.new, 2);

const { data: first } = await banz.listMemories({ ...strictly, query: { limit: 2 } });
const { data: rest } = await banz.listMemories({ ...strictly, query: { cursor: first.next_cursor } });
assert.deepEqual([first.total, first.items.length, rest.items.length], [3, 2, 1]);

const exported = new Blob([JSON.stringify((await banz.exportMemories(strictly)).data)]);
assert.equal((await banz.previewImport({ ...strictly, body: exported })).data.duplicate, 3);

const turn = { session_id: "chat", turn_id: "1", messages: [{ role: "user", text: "Hello" }] };
assert.ok((await banz.submitTurn({ ...strictly, body: turn })).data.job_id);

assert.equal((await banz.eraseMemory({ ...strictly, path })).response.status, 204);
const { items: events } = (await banz.listEvents(strictly)).data;
console.log(...events.filter((event) => event.memory_id === memory.id).map((event) => event.type));
