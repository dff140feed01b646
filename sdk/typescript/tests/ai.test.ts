import assert from "node:assert/strict";
import { test } from "node:test";

import * as ai7 from "ai";
import * as ai6 from "ai-6";
import { MockLanguageModelV3 } from "ai-6/test";
import { Banz, type UserMemory } from "banz-client";
import { banzMiddleware } from "banz-client/ai";
import { z } from "zod";

import { banz, newId, recalledInTime, turns } from "./support.js";

const QUESTION = "Which locker has the ferry ticket?";
const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};
const call = { type: "tool-call", toolCallId: "1", toolName: "hours", input: "{}" } as const;
const asking = {
  system: "Be kind.",
  prompt: QUESTION,
  tools: { hours: { inputSchema: z.object({}), execute: async () => "tool output" } },
  stopWhen: ({ steps }: { steps: unknown[] }) => steps.length > 2,
};

/** It calls a tool, and then answers. */
function standIn() {
  const shown: { role: string; content: unknown }[][] = [];
  function step(prompt: (typeof shown)[number]) {
    shown.push(prompt);
    const done = prompt.at(-1)?.role === "tool";
    return { done, finishReason: { unified: done ? "stop" : "tool-calls", raw: "" } as const };
  }
  const model = new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const { done, finishReason } = step(prompt);
      const content = [done ? ({ type: "text", text: "Noted." } as const) : call];
      return { content, finishReason, usage, warnings: [] };
    },
    async doStream({ prompt }) {
      const { done, finishReason } = step(prompt);
      const words = [
        { type: "text-start", id: "t" },
        { type: "text-delta", id: "t", delta: "No" },
        { type: "text-delta", id: "t", delta: "ted." },
        { type: "text-end", id: "t" },
      ] as const;
      const chunks = [...(done ? words : [call]), { type: "finish", finishReason, usage } as const];
      return { stream: ai6.simulateReadableStream({ chunks }) };
    },
  });
  return { model, shown };
}

function wrapping(model: MockLanguageModelV3, memory: UserMemory) {
  return { model, middleware: banzMiddleware(memory, { sessionId: "chat" }) };
}

const WAYS: Record<string, (given: ReturnType<typeof wrapping>) => PromiseLike<string>> = {
  "ai 7, generateText": async (given) =>
    (await ai7.generateText({ ...asking, model: ai7.wrapLanguageModel(given) })).text,
  "ai 7, streamText": (given) =>
    ai7.streamText({ ...asking, model: ai7.wrapLanguageModel(given) }).text,
  "ai 6, generateText": async (given) =>
    (await ai6.generateText({ ...asking, model: ai6.wrapLanguageModel(given) })).text,
  "ai 6, streamText": (given) =>
    ai6.streamText({ ...asking, model: ai6.wrapLanguageModel(given) }).text,
};

for (const [way, answer] of Object.entries(WAYS)) {
  test(`${way}: the model is shown memory, and the turn is handed over once`, async () => {
    const memory = banz.user(newId());
    await memory.save("Answer in French", { pinned: true });
    await memory.handOver("Where is the ferry ticket?", "The ferry ticket is in locker 12.");
    await recalledInTime(memory, QUESTION, "locker 12");

    const { model, shown } = standIn();
    assert.equal(await answer(wrapping(model, memory)), "Noted.");
    const [[system, asked], afterTool] = shown;
    assert.match(String(system.content), /^Be kind\..*Answer in French/s);
    assert.match(JSON.stringify(asked.content), /locker 12.*Which locker/);
    assert.deepEqual(afterTool.slice(0, 2), [system, asked]);
    assert.deepEqual(await turns(memory, "chat"), [[QUESTION, "Noted."]]);
  });

  test(`${way}: the model answers without memory`, async () => {
    const heard: unknown[] = [];
    const refused = new Banz({ token: "revoked", onError: (error) => heard.push(error.status) });
    assert.equal(await answer(wrapping(standIn().model, refused.user("a"))), "Noted.");
    assert.deepEqual(heard, [401, 401]);
  });
}
