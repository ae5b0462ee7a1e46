// The routes of `vigil studio`, as a client. api.ts has what they take and give.

import type {
  CheckRequest,
  Checked,
  Compared,
  ExampleAnswer,
  ExampleRequest,
  FailureBody,
  FailureCode,
  GraftRequest,
  MineRequest,
  Mined,
  MinedEntry,
  PrometheusRequest,
  RefineRequest,
  Refinement,
  RowsRequest,
  SaveRequest,
  Session,
  SpecFile,
  Table,
  Token,
  Trace,
} from './api';

export class Failure extends Error {
  readonly code: FailureCode;
  readonly disk: SpecFile | undefined;

  constructor(body: FailureBody) {
    super(body.message);
    this.code = body.code;
    this.disk = body.disk;
  }
}

/** Each call rejects with a Failure; or if its signal aborts, which drops its work, as `fetch` does. */
export class Client {
  /** Whether texts are read as a `.partrap` file. It counts only if the command named no file. */
  partrap = false;
  private readonly token: string;

  constructor(token: string) {
    this.token = token;
  }

  /** It reads the specification's file afresh. */
  session(): Promise<Session> {
    return this.post('session', '{}');
  }

  /**
   * The name is only a label. `text` is the specification, which may say how the trace is split.
   * The content goes in pieces; see Note [Small bodies] in tools/studio/http/exchange.h.
   */
  async upload(name: string, content: Blob, signal?: AbortSignal, text = ''): Promise<Trace> {
    const { trace, pieceBytes } = await this.post<{ trace: string; pieceBytes: number }>(
      'upload/begin',
      JSON.stringify({ name, bytes: content.size }),
    );
    try {
      for (let at = 0; at < content.size; at += pieceBytes) {
        const piece = await content.slice(at, at + pieceBytes).arrayBuffer();
        await this.post(`upload/piece?trace=${trace}&at=${String(at)}`, piece, signal);
      }
      return await this.postText('upload/end', { trace, text }, signal);
    } catch (error) {
      await this.remove(trace).catch(() => undefined);
      throw error;
    }
  }

  /** As they are now, and as this text has them read. Null if the text has errors. */
  traces(text: string, signal?: AbortSignal): Promise<Trace[] | null> {
    return this.postText('traces', { text }, signal);
  }

  /** A file that was given is only taken off the list. */
  async remove(trace: string): Promise<void> {
    await this.post('remove', JSON.stringify({ trace }));
  }

  prometheus(request: PrometheusRequest, signal?: AbortSignal): Promise<Trace> {
    return this.post('prometheus', JSON.stringify(request), signal);
  }

  rows(request: RowsRequest, signal?: AbortSignal): Promise<Table> {
    return this.postText('rows', request, signal);
  }

  /** Only the tokens, which is quicker than a check. */
  tokens(text: string, signal?: AbortSignal): Promise<Token[]> {
    return this.postText('tokens', { text }, signal);
  }

  check(request: CheckRequest, signal?: AbortSignal): Promise<Checked> {
    return this.postText('check', request, signal);
  }

  refine(request: RefineRequest, signal?: AbortSignal): Promise<Refinement> {
    return this.postText('refine', request, signal);
  }

  example(request: ExampleRequest, signal?: AbortSignal): Promise<ExampleAnswer> {
    return this.postText('example', request, signal);
  }

  mine(request: MineRequest, signal?: AbortSignal): Promise<Mined> {
    return this.postText('mine', request, signal);
  }

  /** Requirements that these traces violate cover no rule. */
  compare(request: GraftRequest & { traces: string[] }, signal?: AbortSignal): Promise<Compared> {
    return this.postText('mine/compare', request, signal);
  }

  /** For one rule. */
  minedEntry(request: GraftRequest): Promise<MinedEntry> {
    return this.postText('mine/entry', request);
  }

  save(request: SaveRequest): Promise<SpecFile> {
    return this.post('save', JSON.stringify(request));
  }

  private postText<T>(route: string, request: object, signal?: AbortSignal): Promise<T> {
    return this.post(route, JSON.stringify({ ...request, partrap: this.partrap }), signal);
  }

  private async post<T>(route: string, body: BodyInit, signal?: AbortSignal): Promise<T> {
    let response: Response;
    let text: string;
    try {
      const headers = { 'X-Vigil-Token': this.token };
      response = await fetch(`/api/${route}`, {
        method: 'POST',
        headers,
        body,
        signal: signal ?? null,
      });
      text = await response.text();
    } catch (error) {
      if (signal?.aborted) throw error;
      throw new Failure({ code: 'unreachable', message: 'vigil studio does not answer' });
    }
    if (response.ok) return JSON.parse(text) as T;
    if (response.headers.get('Content-Type')?.startsWith('application/json')) {
      throw new Failure(JSON.parse(text) as FailureBody);
    }
    // The HTTP library refuses some requests in its own words.
    const code = response.status === 413 ? 'large' : 'request';
    throw new Failure({ code, message: response.statusText });
  }
}
