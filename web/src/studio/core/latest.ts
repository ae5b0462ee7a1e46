// Keeps one request in flight. Of those that come meanwhile, only the last is sent.

export interface Replies<Request, Answer> {
  /** `overtaken` says that a later request is waiting, so this answer is already out of date. */
  answered(answer: Answer, request: Request, overtaken: boolean): void;
  /** Only for the latest request. */
  failed(error: unknown): void;
}

/** A request that has been overtaken gets this much longer, and is then dropped. */
const PATIENCE_MS = 500;

export function latestOnly<Request extends object, Answer>(
  send: (request: Request, signal: AbortSignal) => Promise<Answer>,
  replies: Replies<Request, Answer>,
): (request: Request) => void {
  let waiting: Request | null = null;
  let flying: AbortController | null = null;

  async function sendNext(): Promise<void> {
    const request = waiting;
    waiting = flying = null;
    if (!request) return;
    flying = new AbortController();
    const [result] = await Promise.allSettled([send(request, flying.signal)]);
    const overtaken = waiting !== null;
    // The server works on the next while this one is drawn.
    void sendNext();
    if (result.status === 'fulfilled') replies.answered(result.value, request, overtaken);
    else if (!overtaken) replies.failed(result.reason);
  }

  return (request) => {
    const [first, overtaken] = [waiting === null, flying];
    waiting = request;
    if (!first) return;
    if (overtaken) setTimeout(() => overtaken.abort(), PATIENCE_MS);
    // Changes that are made together share a request.
    else queueMicrotask(() => void sendNext());
  };
}
