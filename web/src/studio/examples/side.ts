// The example, or the counter-example.
import type { Example, ExampleAnswer } from '../api';
import { button, el, fill, setText } from '../core/dom';
import { reasonOf } from '../core/notices';
import type { Studio } from '../core/studio';
import { upload } from '../traces/open';
import type { Subject } from './subject';
import { timeline } from './timeline';

const MOST_SKIPPED = 15;
const UNREADABLE = 'An example is JSON Lines, but the text declares how lines of a log are read.';

export class Side {
  readonly element: HTMLElement;
  private readonly body = el('div', 'st-stack');
  private readonly state = el('span', { role: 'status', className: 'st-help st-gap' });
  private readonly another: HTMLButtonElement;
  private readonly open: HTMLButtonElement;
  private readonly title: string;
  /** What the body is about, unless it is stale. */
  private shown: { subject: Subject; skip: number; example: Example | null } | null = null;
  private flying: AbortController | null = null;

  constructor(
    private readonly studio: Studio,
    private readonly violating: boolean,
  ) {
    this.title = violating ? 'Counter-example' : 'Example';
    const noun = this.title.toLowerCase();
    const quiet = (ariaLabel: string) => ({ className: 'st-quiet', ariaLabel });
    this.another = button('Another', () => this.next(), quiet(`Another ${noun}`));
    this.open = button('Open as trace', () => this.keep(), quiet(`Open as trace: the ${noun}`));
    const heading = el('h3', violating ? 'st-failed' : 'st-met', this.title);
    this.element = el(
      'section',
      { className: 'st-example', ariaLabel: this.title },
      el('div', 'st-row st-middle', heading, this.state, this.another, this.open),
      this.body,
    );
    this.suspend(false);
  }

  /** Drops the search. What is shown stays, faded, if it is to be kept. */
  suspend(keeps: boolean): void {
    this.flying?.abort();
    this.flying = this.shown = null;
    if (!keeps) fill(this.body);
    this.mark('');
  }

  async show(subject: Subject, skip = 0): Promise<void> {
    this.suspend(true);
    const { signal } = (this.flying = new AbortController());
    this.mark('Searching…');
    const request = { ...subject, violating: this.violating, skip };
    try {
      const answer = await this.studio.client.example(request, signal);
      if (signal.aborted) return;
      this.draw(answer);
      this.shown = { subject, skip, example: answer.example };
    } catch (error) {
      if (signal.aborted) return;
      fill(this.body, el('p', 'st-fault', reasonOf(error)));
      this.shown = { subject, skip, example: null };
    }
    this.flying = null;
    this.mark(skip && this.shown.example ? `no. ${skip + 1}` : '');
  }

  private draw({ example, notes }: ExampleAnswer): void {
    const why = example?.explanation.join(' ');
    const said = notes.map((note, i) => el('p', example || i ? 'st-help' : '', note));
    fill(
      this.body,
      example && timeline(example, `${this.title}’s rows`),
      why && el('p', 'st-help', why),
      ...said,
    );
  }

  private mark(state: string): void {
    const { shown } = this;
    setText(this.state, state);
    this.element.setAttribute('aria-busy', String(!shown));
    setText(this.another, !shown || shown.example ? 'Another' : shown.skip ? 'First' : 'Again');
    this.another.setAttribute(
      'aria-label',
      `${this.another.textContent} ${this.title.toLowerCase()}`,
    );
    // A button that is disabled outright would drop the focus.
    this.another.setAttribute('aria-disabled', String(!shown));
    this.open.setAttribute('aria-disabled', String(!shown?.example?.opens));
  }

  private next(): void {
    if (!this.shown) return;
    const { subject, skip, example } = this.shown;
    void this.show(subject, example && skip < MOST_SKIPPED ? skip + 1 : 0);
  }

  private keep(): void {
    if (!this.shown?.example) return;
    const { subject, skip, example } = this.shown;
    if (!example.opens) return this.studio.notices.tell('example', UNREADABLE);
    const number = skip ? `-${skip + 1}` : '';
    const name = `${subject.property}-${this.title.toLowerCase()}${number}.jsonl`;
    void upload(this.studio, [new File([example.lines], name)]);
  }
}
