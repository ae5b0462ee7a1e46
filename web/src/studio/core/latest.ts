// Keeps one request in flight. Of those that come meanwhile, only the last is sent.

export interface Replies<Request, Answer> {
  /** `overtaken` says that a later request is waiting, so this answer is already out of date. */
  answered(answer: Answer, request: Request, overtaken: boolean): void;
  /** Only for the latest request. */
  failed(error: unknown): void;
}

export function latestOnly<Request extends object, Answer>(
  send: (request: Request) => Promise<Answer>,
  replies: Replies<Request, Answer>,
): (request: Request) => void {
  let waiting: Request | null = null;
  let flying = false;

  async function sendNext(): Promise<void> {
    const request = waiting;
    waiting = null;
    flying = request !== null;
    if (!request) return;
    const [result] = await Promise.allSettled([send(request)]);
    const overtaken = waiting !== null;
    // The server works on the next while this one is drawn.
    void sendNext();
    if (result.status === 'fulfilled') replies.answered(result.value, request, overtaken);
    else if (!overtaken) replies.failed(result.reason);
  }

  return (request) => {
    waiting = request;
    if (flying) return;
    flying = true;
    // Changes that are made together share a request.
    queueMicrotask(() => void sendNext());
  };
}
