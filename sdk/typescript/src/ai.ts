// Memory for the Vercel AI SDK: `wrapLanguageModel({ model, middleware: banzMiddleware(memory) })`.
//
// The types name only what is used here, so that they fit whichever version of `ai` is installed.

import type { TurnContext, UserMemory } from "./memory.js";

type Part = { type: string; text?: string };
type Message = { role: string; content: string | Part[] };
type Params = { prompt: Message[] };
type FinishReason = string | { unified: string };
type Chunk = { type: string; delta?: string; finishReason?: FinishReason };

/** For one user's conversation. */
export function banzMiddleware(memory: UserMemory, { sessionId }: { sessionId?: string } = {}) {
  const contexts = new WeakMap<Params, TurnContext>();
  let latest: TurnContext | undefined;

  async function finish(params: Params, reply: string, reason: FinishReason) {
    const ending = typeof reason === "string" ? reason : reason.unified;
    const context = contexts.get(params);
    if (context && ending !== "tool-calls" && ending !== "error") {
      await memory.handOver(context.message, reply, { sessionId, throws: false });
    }
  }

  return {
    specificationVersion: "v3" as const,

    async transformParams<Given extends Params>({ params }: { params: Given }): Promise<Given> {
      const at = params.prompt.map(({ role }) => role).lastIndexOf("user");
      if (at < 0) return params;
      const message = textOf(params.prompt[at].content);
      // The steps that follow a tool call are shown what the first one was.
      const known = at < params.prompt.length - 1 && latest?.message === message && latest;
      const context = known || (await memory.context(message, { sessionId }));
      latest = context;
      const shown = { ...params, prompt: withMemory(params.prompt, at, context) };
      contexts.set(shown, context);
      return shown;
    },

    async wrapGenerate<Result extends { content: Part[]; finishReason: FinishReason }>(call: {
      doGenerate: () => PromiseLike<Result>;
      params: Params;
    }): Promise<Result> {
      const result = await call.doGenerate();
      await finish(call.params, textOf(result.content), result.finishReason);
      return result;
    },

    async wrapStream<Result extends { stream: ReadableStream<Chunk> }>(call: {
      doStream: () => PromiseLike<Result>;
      params: Params;
    }): Promise<Result> {
      const result = await call.doStream();
      let reply = "";
      let reason: FinishReason = "error";
      const listener = new TransformStream<Chunk, Chunk>({
        transform(chunk, onward) {
          if (chunk.type === "text-delta") reply += chunk.delta;
          reason = chunk.finishReason ?? reason;
          onward.enqueue(chunk);
        },
        flush: () => finish(call.params, reply, reason),
      });
      return { ...result, stream: result.stream.pipeThrough(listener) };
    },
  };
}

function textOf(content: Message["content"]): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

function withMemory(prompt: Message[], at: number, { profile, recalled }: TurnContext): Message[] {
  const shown = [...prompt];
  if (recalled) {
    const parts = prompt[at].content as Part[];
    shown[at] = { ...prompt[at], content: [{ type: "text", text: `${recalled}\n\n` }, ...parts] };
  }
  if (!profile) return shown;
  // Into the last leading system message, since some models take only one.
  const last = shown.findIndex(({ role }) => role !== "system") - 1;
  if (last < 0) return [{ role: "system", content: profile }, ...shown];
  shown[last] = { ...shown[last], content: `${shown[last].content}\n\n${profile}` };
  return shown;
}
