import { type Client } from "../generated/client/index.js";
import * as api from "../generated/index.js";
import { BanzError, type Outcome } from "./connection.js";
export interface BanzOptions {
    /** BANZ_URL, or else the server on this computer. */
    url?: string;
    /** BANZ_TOKEN when absent. */
    token?: string;
    /** What recalling, and handing over, may add to a turn. */
    turnTimeoutMs?: number;
    timeoutMs?: number;
    /** Hears of each failure that is not thrown. */
    onError?: (error: BanzError) => void;
}
interface Place {
    /** A named agent recalls only what was said to that agent. */
    agent?: string;
    scopeId?: string;
}
export interface Recalled extends Pick<api.Recall, "prompt" | "items" | "excerpts"> {
    /** False when memory was away or too slow, as against having nothing to say. */
    available: boolean;
}
/** What a model should be shown along with one message. */
export interface TurnContext {
    message: string;
    /** For the system prompt: the same until a memory changes, so prompt caches keep hitting. */
    profile: string;
    /** To go beside the message. It repeats nothing of the profile. */
    recalled: string;
}
type Metadata = api.RecallRequest["metadata"];
type InSession = {
    sessionId?: string;
};
type RecallOptions = InSession & Omit<api.RecallRequest, "query" | "session_id" | "timeout_ms">;
type TurnOptions = InSession & {
    turnId?: string;
    metadata?: Metadata;
    /** With the user's offset, from which "tomorrow" is worked out. */
    endedAt?: string;
    /** When false, a refusal goes to `onError` too. */
    throws?: boolean;
};
/** Spread it into a generated operation's options. */
type AsUser = {
    client: Client;
    headers: Record<string, string>;
    signal: AbortSignal;
};
/** One for the whole application. */
export declare class Banz {
    readonly client: Client;
    readonly turnTimeoutMs: number;
    readonly timeoutMs: number;
    readonly onError: (error: BanzError) => void;
    constructor(options?: BanzOptions);
    /** For a service token. */
    user(id: string | number, place?: Place): UserMemory;
    /** For a person's own token. */
    me(place?: Place): UserMemory;
}
export declare class UserMemory {
    private readonly banz;
    private readonly headers;
    private readonly place;
    constructor(banz: Banz, headers: Record<string, string>, place: Place);
    /** What bears on the message. While memory is away it is empty. */
    recall(message: string, options?: RecallOptions): Promise<Recalled>;
    /** The profile and a recall, within one deadline. No failure of a request is thrown. */
    context(message: string, { sessionId }?: InSession): Promise<TurnContext>;
    /** Gives the job that learns from the turn: null while memory is away or learning is off. */
    handOver(message: string, reply?: string, options?: TurnOptions): Promise<string | null>;
    /** Store a text word for word. */
    save(text: string, fields?: Omit<api.MemoryCreate, "text">): Promise<api.Memory>;
    /** All that is held of the user, whichever agent heard it, as an export file's JSON. */
    export(): Promise<api.ExportMemoriesResponse>;
    /** Erase an end user for good, with all that any agent was told. */
    erase(): Promise<void>;
    /** Any generated operation, sent once, as this user and whatever the agent. */
    call<Answer>(operation: (user: AsUser) => Outcome<Answer>): Promise<Answer>;
    private recallWithin;
    private send;
    private metadata;
    private excuse;
}
export {};
