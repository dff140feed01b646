// The usual case: name a user, recall, hand over the turn.
import { createClient } from "../generated/client/index.js";
import * as api from "../generated/index.js";
import { BanzError, BanzUnavailable, request } from "./connection.js";
const QUERY_CHARS = 100_000;
/** One for the whole application. */
export class Banz {
    client;
    turnTimeoutMs;
    timeoutMs;
    onError;
    constructor(options = {}) {
        const variables = globalThis.process?.env ?? {};
        const auth = (options.token || variables.BANZ_TOKEN)?.trim();
        if (!auth)
            throw new TypeError("Pass a token, or set BANZ_TOKEN.");
        const baseUrl = options.url || variables.BANZ_URL || "http://127.0.0.1:8765";
        this.client = createClient({ baseUrl, auth });
        this.turnTimeoutMs = options.turnTimeoutMs ?? 3_000;
        this.timeoutMs = options.timeoutMs ?? 60_000;
        this.onError =
            options.onError ?? ((error) => console.warn(`Going on without memory: ${error.message}`));
    }
    /** For a service token. */
    user(id, place = {}) {
        const named = typeof id === "string" || Number.isSafeInteger(id) ? String(id) : "";
        // HTTP drops the spaces around a header, which would make two ids one.
        if (!named || named !== named.trim() || /\p{C}/u.test(named)) {
            throw new TypeError("A user's id is printable text, with no spaces around it.");
        }
        // `fetch` takes a header's bytes as Latin-1 characters.
        const bytes = String.fromCharCode(...new TextEncoder().encode(named));
        return new UserMemory(this, { "Banz-Act-As": bytes }, place);
    }
    /** For a person's own token. */
    me(place = {}) {
        return new UserMemory(this, {}, place);
    }
}
export class UserMemory {
    banz;
    headers;
    place;
    constructor(banz, headers, place) {
        this.banz = banz;
        this.headers = headers;
        this.place = place;
    }
    /** What bears on the message. While memory is away it is empty. */
    async recall(message, options = {}) {
        try {
            return await this.recallWithin(this.banz.turnTimeoutMs, message, options);
        }
        catch (error) {
            this.excuse(error, BanzUnavailable);
            return { prompt: "", items: [], excerpts: [], available: false };
        }
    }
    /** The profile and a recall, within one deadline. No failure of a request is thrown. */
    async context(message, { sessionId } = {}) {
        const { turnTimeoutMs } = this.banz;
        const deadline = performance.now() + turnTimeoutMs;
        const context = { message, profile: "", recalled: "" };
        const query = { scope_id: this.place.scopeId, metadata: JSON.stringify(this.metadata()) };
        try {
            const profile = await this.send((user) => api.getProfile({ ...user, query }), turnTimeoutMs);
            context.profile = profile.prompt;
            const rest = { sessionId, exclude_ids: profile.items.map((item) => item.id) };
            const found = await this.recallWithin(deadline - performance.now(), message, rest);
            context.recalled = found.prompt;
        }
        catch (error) {
            this.excuse(error, BanzError);
        }
        return context;
    }
    /** Gives the job that learns from the turn: null while memory is away or learning is off. */
    async handOver(message, reply = "", options = {}) {
        const messages = [
            { role: "user", text: message },
            { role: "assistant", text: reply },
        ].filter(({ text }) => text);
        if (!messages.length)
            return null;
        const body = {
            session_id: options.sessionId || crypto.randomUUID(),
            turn_id: options.turnId || crypto.randomUUID(),
            messages,
            ended_at: options.endedAt ?? localNow(),
            scope_id: this.place.scopeId,
            metadata: this.metadata(options.metadata),
        };
        try {
            const submit = (user) => api.submitTurn({ ...user, body });
            return (await this.send(submit, this.banz.turnTimeoutMs)).job_id;
        }
        catch (error) {
            this.excuse(error, options.throws === false ? BanzError : BanzUnavailable);
            return null;
        }
    }
    /** Store a text word for word. */
    save(text, fields = {}) {
        const metadata = this.metadata(fields.metadata);
        const body = { text, scope_id: this.place.scopeId, ...fields, metadata };
        return this.send((user) => api.createMemory({ ...user, body }));
    }
    /** All that is held of the user, whichever agent heard it, as an export file's JSON. */
    export() {
        return this.send((user) => api.exportMemories({ ...user, query: { everything: true } }));
    }
    /** Erase an end user for good, with all that any agent was told. */
    async erase() {
        await this.send(api.deleteMe);
    }
    /** Any generated operation, sent once, as this user and whatever the agent. */
    call(operation) {
        return this.send(operation, this.banz.timeoutMs, false);
    }
    async recallWithin(ms, message, options) {
        const { sessionId, metadata, ...fields } = options;
        const body = {
            query: message.slice(0, QUERY_CHARS),
            session_id: sessionId || undefined,
            scope_id: this.place.scopeId,
            asked_at: localNow(),
            ...fields,
            metadata: this.metadata(metadata),
            timeout_ms: Math.max(1, Math.floor(ms)),
        };
        const found = await this.send((user) => api.recallMemories({ ...user, body }), ms);
        if (found.status === "timed_out")
            throw new BanzUnavailable("Recall passed its deadline.");
        return { prompt: found.prompt, items: found.items, excerpts: found.excerpts, available: true };
    }
    send(operation, ms = this.banz.timeoutMs, retry = true) {
        const headers = { ...this.headers, "Idempotency-Key": crypto.randomUUID() };
        return request((signal) => operation({ client: this.banz.client, headers, signal }), ms, retry);
    }
    metadata(given) {
        const { agent } = this.place;
        return (agent ? { ...given, agent } : given) ?? undefined;
    }
    excuse(error, kind) {
        if (!(error instanceof kind))
            throw error;
        this.banz.onError(error);
    }
}
/** With this computer's offset, which `toISOString` drops. */
function localNow() {
    const east = -new Date().getTimezoneOffset();
    const clock = new Date(Date.now() + east * 60_000).toISOString().slice(0, -1);
    const offset = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
    return `${clock}${east < 0 ? "-" : "+"}${offset}`;
}
