// These tests run against BANZ_URL, with an end-user token in BANZ_TOKEN.

import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Banz, listTurns, type UserMemory } from "banz-client";

export const banz = new Banz({
  turnTimeoutMs: 60_000,
  onError(error) {
    throw error;
  },
});

export const newId = () => `顾客-${crypto.randomUUID()}`;

export async function recalledInTime(memory: UserMemory, message: string, text: string) {
  for (let tries = 0; tries < 2_000; tries++) {
    if ((await memory.recall(message)).prompt.includes(text)) return;
    await setTimeout(50);
  }
  throw new Error(`"${text}" was never recalled.`);
}

export async function turns(memory: UserMemory, session_id: string) {
  const { items } = await memory.call((user) => listTurns({ ...user, path: { session_id } }));
  return items.map((turn) => turn.messages?.map((message) => message.text));
}

/** Gives the URL of a server that ends with the test. */
export async function serving(test: TestContext, answer: RequestListener) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
