import type { UserMemory } from "./memory.js";
type Part = {
    type: string;
    text?: string;
};
type Message = {
    role: string;
    content: string | Part[];
};
type Params = {
    prompt: Message[];
};
type FinishReason = string | {
    unified: string;
};
type Chunk = {
    type: string;
    delta?: string;
    finishReason?: FinishReason;
};
/** For one user's conversation. */
export declare function banzMiddleware(memory: UserMemory, { sessionId }?: {
    sessionId?: string;
}): {
    specificationVersion: "v3";
    transformParams<Given extends Params>({ params }: {
        params: Given;
    }): Promise<Given>;
    wrapGenerate<Result extends {
        content: Part[];
        finishReason: FinishReason;
    }>(call: {
        doGenerate: () => PromiseLike<Result>;
        params: Params;
    }): Promise<Result>;
    wrapStream<Result extends {
        stream: ReadableStream<Chunk>;
    }>(call: {
        doStream: () => PromiseLike<Result>;
        params: Params;
    }): Promise<Result>;
};
export {};
