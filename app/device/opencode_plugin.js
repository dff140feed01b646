// banz memory for OpenCode. `banz hooks install` writes this file, and replaces it.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";

const COMMAND = "HOOK_COMMAND";
const MCP_COMMAND = null;

export const BanzMemory = async ({ client, directory }) => {
  const replies = new Map();
  let lastHook = Promise.resolve();

  // The block to attach, if any. A failure of memory must never reach the conversation.
  async function run(event) {
    try {
      // Detached, so that the last turn is still handed over when `opencode run` exits.
      const hook = spawn(COMMAND, { shell: true, detached: true, stdio: ["pipe", "pipe", "ignore"] });
      hook.on("error", () => {});
      hook.stdin.on("error", () => {});
      hook.stdin.end(JSON.stringify({ cwd: directory, ...event }));
      return JSON.parse(await text(hook.stdout)).hookSpecificOutput.additionalContext;
    } catch {
      return undefined;
    }
  }

  // One at a time: a turn must end before the next one opens.
  function send(name, sessionID, fields) {
    const event = { hook_event_name: name, session_id: sessionID, ...fields };
    lastHook = lastHook.then(() => run(event));
    return lastHook;
  }

  return {
    config: async (config) => {
      if (MCP_COMMAND) config.mcp = { banz: { type: "local", command: MCP_COMMAND }, ...config.mcp };
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      if (!typed.length) return;
      const session = await client.session.get({ path: { id: sessionID } }).catch(() => ({}));
      if (!session.data) return;
      const prompt = typed.map((part) => part.text).join("\n");
      const block = session.data.parentID
        ? await send("SubagentStart", sessionID)
        : await send("UserPromptSubmit", sessionID, { prompt });
      if (!block) return;
      // Parts are read in the order of their ids.
      const id = `${parts.at(-1).id ?? "prt_"}${randomUUID().slice(0, 8)}`;
      parts.push({ id, sessionID, messageID: message.id, type: "text", text: block, synthetic: true });
    },

    "experimental.text.complete": async ({ sessionID }, output) => {
      replies.set(sessionID, output.text);
    },

    event: async ({ event: { type, properties } }) => {
      if (type !== "session.idle" && type !== "session.compacted") return;
      // After a compaction the last text is its summary, which is no reply.
      const reply = replies.get(properties.sessionID);
      replies.delete(properties.sessionID);
      if (type === "session.compacted") await send("PostCompact", properties.sessionID);
      else await send("Stop", properties.sessionID, { last_assistant_message: reply });
    },
  };
};
