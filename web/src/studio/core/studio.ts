// What the panels share. A panel is a function from this to its element, and knows no other panel.
import type { CheckRequest, Checked, Session, Trace } from '../api';
import type { Client } from '../client';
import type { Editor } from '../editor/editor';
import { Cell } from './cell';
import { baseName } from './dom';
import type { Notices } from './notices';

export interface Answer {
  request: CheckRequest;
  checked: Checked;
}

export class Studio {
  readonly traces: Cell<Trace[]>;
  /** The ids of the traces that are left out of checks. */
  readonly unticked = new Cell<ReadonlySet<string>>(new Set());
  /** The last text under which `traces` were described. */
  declaring: string;
  /** The name of the specification's file, whose ending says how the text is read. */
  readonly name: Cell<string>;
  /** The stretch of time, and the key, that the plots are narrowed to. */
  readonly window = new Cell<CheckRequest['window']>(undefined);
  readonly key = new Cell<string | undefined>(undefined);

  /** The last answer, and the last whose text had no errors. */
  readonly answer = new Cell<Answer | null>(null);
  readonly sound = new Cell<Answer | null>(null);
  /** Whether `answer` is for the present text and traces. */
  readonly progress = new Cell<'checking' | 'done' | 'failed'>('checking');

  /** A row for the table to turn to, and whether to bring the table into view. */
  readonly row = new Cell<{ trace: string; row: number; reveal: boolean } | null>(null);

  /** The text as it would be with the builder's sentence, while that is being written. */
  readonly building = new Cell<{ text: string; name: string; gap: string | undefined } | null>(
    null,
  );

  constructor(
    readonly client: Client,
    readonly session: Session,
    readonly editor: Editor,
    readonly notices: Notices,
  ) {
    this.traces = new Cell(session.traces);
    this.declaring = session.spec.text;
    this.name = new Cell(baseName(session.spec.path ?? 'requirements.vigil'));
    this.name.watch((name) => (client.partrap = /\.partrap$/i.test(name)));
  }

  get ticked(): Trace[] {
    return this.traces.value.filter(({ id }) => !this.unticked.value.has(id));
  }

  get tickedIds(): string[] {
    return this.ticked.map(({ id }) => id);
  }

  /** It changes whenever the rows that are checked may have. */
  get data(): string {
    return JSON.stringify(this.ticked.map(({ id, revision }) => [id, revision]));
  }

  /** Whether the last answer found errors, so that `sound` tells of an earlier text. */
  get faulty(): boolean {
    return this.answer.value !== this.sound.value;
  }

  /** The answer for the present text and traces, once it has come. Null if it is not sound. */
  async settled(): Promise<Answer | null> {
    while (this.progress.value === 'checking') await this.progress.next();
    return this.progress.value === 'done' && !this.faulty ? this.sound.value : null;
  }
}
