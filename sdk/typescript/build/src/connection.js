// Calling the generated operations with a deadline, retries and exceptions.
const PAUSES_MS = [100, 400];
/** A refused request. `code` is stable, and `problem` is the server's whole answer. */
export class BanzError extends Error {
    problem;
    name = "BanzError";
    code;
    status;
    constructor(detail, problem, options) {
        super(detail, options);
        this.problem = problem;
        this.code = problem?.code ?? "unavailable";
        this.status = problem?.status;
    }
}
/** Memory is away, overloaded or too slow. The same request may work later. */
export class BanzUnavailable extends BanzError {
    name = "BanzUnavailable";
    retryAfterMs = 0;
}
export async function request(send, ms, retry) {
    const deadline = performance.now() + ms;
    const signal = AbortSignal.timeout(Math.max(0, Math.ceil(ms)));
    for (const pause of retry ? PAUSES_MS : []) {
        try {
            return await attempt(send, signal);
        }
        catch (error) {
            if (!(error instanceof BanzUnavailable))
                throw error;
            const wait = Math.max(error.retryAfterMs, pause) * (1 + Math.random() / 4);
            if (performance.now() + wait >= deadline)
                throw error;
            await new Promise((resolve) => setTimeout(resolve, wait));
        }
    }
    return attempt(send, signal);
}
async function attempt(send, signal) {
    // The generated client returns a failure to connect, but throws one midway through a body.
    const { data, error, response } = await send(signal).catch((error) => ({ error }));
    if (!response) {
        const detail = signal.aborted ? "banz gave no answer in time." : "Cannot reach banz.";
        throw new BanzUnavailable(detail, undefined, { cause: error });
    }
    const { ok, status, headers } = response;
    const mediaType = headers.get("Content-Type") ?? "";
    if (ok && !mediaType.startsWith("text/html"))
        return data;
    const problem = mediaType.startsWith("application/problem+json") ? error : undefined;
    if (problem && status < 500 && status !== 429)
        throw new BanzError(problem.detail, problem);
    const detail = problem?.detail ?? `Something other than banz answered, with status ${status}.`;
    const away = new BanzUnavailable(detail, problem);
    away.retryAfterMs = 1000 * (Number(headers.get("Retry-After")) || 0);
    throw away;
}
