import assert from "node:assert/strict";
import type { RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { Banz, BanzUnavailable, getMe, listTurns } from "banz-client";

import { banz, newId, recalledInTime, serving, turns } from "./support.js";

test("a turn is recalled by its own user and agent, exported and erased", async () => {
  const id = newId();
  const clinic = banz.user(id, { agent: "clinic" });
  await clinic.handOver("Remember that I am allergic to peanuts.", "Noted.");
  await recalledInTime(clinic, "Any peanuts in this?", "allergic to peanuts");
  for (const other of [banz.user(id, { agent: "shop" }), banz.user(newId())]) {
    const { profile, recalled } = await other.context("Any peanuts in this?");
    assert.equal(profile + recalled, "");
  }
  assert.equal((await clinic.call(getMe)).external_id, id);
  assert.match(JSON.stringify(await banz.user(id).export()), /allergic to peanuts/);
  await banz.user(id).erase();
  assert.doesNotMatch(JSON.stringify(await clinic.export()), /peanuts/);
});

test("mistakes are thrown", async () => {
  const memory = banz.user(newId());
  await memory.save("Likes tea");
  await assert.rejects(memory.save("likes tea."), { name: "BanzError", code: "duplicate" });
  await assert.rejects(new Banz({ token: "wrong" }).user("a").recall("tea"), { status: 401 });
  for (const id of ["", " a", "a\n", undefined, Number.NaN]) {
    assert.throws(() => banz.user(id as string), /printable text/);
  }
});

test("a turn is stamped with the right instant in any time zone", async () => {
  const memory = banz.user(newId());
  for (const zone of ["Asia/Kolkata", "America/St_Johns"]) {
    process.env.TZ = zone;
    const [path, before] = [{ session_id: zone.replace("/", "-") }, Date.now()];
    await memory.handOver("Hello", "Hi", { sessionId: path.session_id });
    const { items } = await memory.call((user) => listTurns({ ...user, path }));
    const ended = Date.parse(items[0].ended_at);
    assert.ok(before <= ended && ended <= Date.now());
  }
});

test("a turn whose answer was lost is stored once", async (t) => {
  const keys: unknown[] = [];
  const url = await serving(t, async (request, response) => {
    keys.push(request.headers["idempotency-key"]);
    const headers = request.headers as Record<string, string>;
    const sent = { method: "POST", headers, body: await text(request) };
    const answer = await fetch(`${process.env.BANZ_URL}${request.url}`, sent);
    const body = await answer.text();
    if (keys.length === 1) response.destroy();
    else response.writeHead(answer.status, { "Content-Type": "application/json" }).end(body);
  });
  const id = newId();
  const flaky = new Banz({ url, turnTimeoutMs: 60_000 }).user(id);
  assert.ok(await flaky.handOver("Hello", "Hi", { sessionId: "chat" }));
  assert.deepEqual(keys, [keys[0], keys[0]]);
  assert.deepEqual(await turns(banz.user(id), "chat"), [["Hello", "Hi"]]);
});

const json = { "Content-Type": "application/json" };
const html = { "Content-Type": "text/html" };
const FAULTS: Record<string, RequestListener> = {
  silent: () => {},
  stalled: (_, response) => response.writeHead(200, json).write("{"),
  "cut off": (_, response) => response.writeHead(200, json).end('{"cut'),
  "behind a failing proxy": (_, response) => response.writeHead(503, html).end("<h1>Down</h1>"),
  "behind a sign-in page": (_, response) => response.writeHead(200, html).end("<h1>Sign in</h1>"),
  overloaded: (_, response) => response.writeHead(429, { "Retry-After": "3600" }).end(),
};

for (const [fault, answer] of Object.entries(FAULTS)) {
  test(`a chat goes on while memory is ${fault}, but erasing does not pretend`, async (t) => {
    const heard: string[] = [];
    const url = await serving(t, answer);
    const onError = (error: Error) => heard.push(error.name);
    const memory = new Banz({ url, turnTimeoutMs: 200, timeoutMs: 200, onError }).user("a");
    assert.equal((await memory.recall("tea")).available, false);
    assert.equal((await memory.context("tea")).recalled, "");
    assert.equal(await memory.handOver("Hello"), null);
    await assert.rejects(memory.erase(), BanzUnavailable);
    assert.deepEqual(heard, Array(3).fill("BanzUnavailable"));
  });
}
