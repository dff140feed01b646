import type { Problem } from "../generated/index.js";
/** A refused request. `code` is stable, and `problem` is the server's whole answer. */
export declare class BanzError extends Error {
    readonly problem?: Problem | undefined;
    name: string;
    readonly code: string;
    readonly status: number | undefined;
    constructor(detail: string, problem?: Problem | undefined, options?: ErrorOptions);
}
/** Memory is away, overloaded or too slow. The same request may work later. */
export declare class BanzUnavailable extends BanzError {
    name: string;
    retryAfterMs: number;
}
export type Outcome<Answer> = Promise<{
    data?: Answer;
    error?: unknown;
    response?: Response;
}>;
type Send<Answer> = (signal: AbortSignal) => Outcome<Answer>;
export declare function request<Answer>(send: Send<Answer>, ms: number, retry: boolean): Promise<Answer>;
export {};
