// Calling the generated operations with a deadline, retries and exceptions.

import type { Problem } from "../generated/index.js";

const PAUSES_MS = [100, 400];

/** A refused request. `code` is stable, and `problem` is the server's whole answer. */
export class BanzError extends Error {
  override name = "BanzError";
  readonly code: string;
  readonly status: number | undefined;

  constructor(
    detail: string,
    readonly problem?: Problem,
    options?: ErrorOptions,
  ) {
    super(detail, options);
    this.code = problem?.code ?? "unavailable";
    this.status = problem?.status;
  }
}

/** Memory is away, overloaded or too slow. The same request may work later. */
export class BanzUnavailable extends BanzError {
  override name = "BanzUnavailable";
  retryAfterMs = 0;
}

export type Outcome<Answer> = Promise<{ data?: Answer; error?: unknown; response?: Response }>;
type Send<Answer> = (signal: AbortSignal) => Outcome<Answer>;

export async function request<Answer>(send: Send<Answer>, ms: number, retry: boolean) {
  const deadline = performance.now() + ms;
  const signal = AbortSignal.timeout(Math.max(0, Math.ceil(ms)));
  for (const pause of retry ? PAUSES_MS : []) {
    try {
      return await attempt(send, signal);
    } catch (error) {
      if (!(error instanceof BanzUnavailable)) throw error;
      const wait = Math.max(error.retryAfterMs, pause) * (1 + Math.random() / 4);
      if (performance.now() + wait >= deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return attempt(send, signal);
}

async function attempt<Answer>(send: Send<Answer>, signal: AbortSignal): Promise<Answer> {
  // The generated client returns a failure to connect, but throws one midway through a body.
  const { data, error, response } = await send(signal).catch(
    (error: unknown): Awaited<Outcome<Answer>> => ({ error }),
  );
  if (!response) {
    const detail = signal.aborted ? "banz gave no answer in time." : "Cannot reach banz.";
    throw new BanzUnavailable(detail, undefined, { cause: error });
  }
  const { ok, status, headers } = response;
  const mediaType = headers.get("Content-Type") ?? "";
  if (ok && !mediaType.startsWith("text/html")) return data as Answer;

  const problem = mediaType.startsWith("application/problem+json") ? (error as Problem) : undefined;
  if (problem && status < 500 && status !== 429) throw new BanzError(problem.detail, problem);
  const detail = problem?.detail ?? `Something other than banz answered, with status ${status}.`;
  const away = new BanzUnavailable(detail, problem);
  away.retryAfterMs = 1000 * (Number(headers.get("Retry-After")) || 0);
  throw away;
}
