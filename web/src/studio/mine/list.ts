// The rules that one run of the miner found, marked anew as the text changes.
import type { Mined, MinedRule, Standing } from '../api';
import { appendix } from '../builder/entry';
import { el, setText } from '../core/dom';
import { reasonOf } from '../core/notices';
import type { Studio } from '../core/studio';
import { type Offer, offerOf } from './offer';

/** The rules are compared with the text once that has rested this long. */
const PAUSE_MS = 300;

export class OfferList {
  readonly element: HTMLElement;
  private readonly list: HTMLElement;
  private readonly state = el('p', 'st-help st-compared');
  private readonly offers: Offer[];
  private comparing: AbortController | null = null;
  private timer = 0;
  /** Rules are added in turn, each to the text that the last one left. */
  private adding = Promise.resolve();

  constructor(
    private readonly studio: Studio,
    private readonly mined: Mined,
    private readonly traces: string[],
  ) {
    this.offers = mined.rules.map((rule) =>
      offerOf(studio, rule, () => void (this.adding = this.adding.then(() => this.add(rule)))),
    );
    const items = this.offers.map(({ element }) => element);
    this.list = el('ol', { className: 'st-mined-rules', ariaLabel: 'Mined rules' }, ...items);
    this.element = el('div', '', this.state, this.list);
    this.update(0);
  }

  /** The text has changed. Until the answer comes, the marks are faded and bar nothing. */
  update(pause = PAUSE_MS): void {
    this.stop();
    this.list.setAttribute('aria-busy', 'true');
    for (const adder of this.list.querySelectorAll('[aria-disabled]')) {
      adder.setAttribute('aria-disabled', 'false');
    }
    this.timer = window.setTimeout(() => void this.compare(), pause);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.comparing?.abort();
  }

  private async compare(): Promise<void> {
    const { studio, mined, traces } = this;
    const { signal } = (this.comparing = new AbortController());
    let standings: Standing[] = [];
    let words = 'The text has errors, so the rules are not compared with it.';
    try {
      if ((await isSound(studio)) && !signal.aborted) {
        const { rules, declarations } = mined;
        const request = { text: studio.editor.text.value, traces, rules, declarations };
        const compared = await studio.client.compare(request, signal);
        standings = compared.standings;
        words = compared.notes.map((note) => `Note: ${note}`).join('\n');
      }
    } catch (error) {
      words = `The rules are not compared with the text: ${reasonOf(error)}`;
    }
    if (signal.aborted) return;
    this.offers.forEach((offer, at) => offer.mark(standings[at]));
    setText(this.state, words);
    this.list.setAttribute('aria-busy', 'false');
  }

  private async add(rule: MinedRule): Promise<void> {
    const { client, editor, notices } = this.studio;
    const { declarations } = this.mined;
    notices.clear('mine');
    try {
      const text = editor.text.value;
      const entry = await client.minedEntry({ text, rules: [rule], declarations });
      // Its name and its declarations are right only for the text that was sent.
      if (text !== editor.text.value) return await this.add(rule);
      if (entry.text === null) return notices.speak(`The text has it already, as ${entry.name}.`);
      editor.append(appendix(text, { text: entry.text }));
      notices.speak(`Added ${entry.name}.`);
    } catch (error) {
      notices.failure('mine', `${rule.name} was not added`, error);
    }
  }
}

/** Whether the present text has no errors, but for that of having no requirement yet. */
async function isSound(studio: Studio): Promise<boolean> {
  await studio.settled();
  const faults = studio.answer.value?.checked.diagnostics ?? [];
  return faults.every(
    ({ severity, message }) => severity !== 'error' || message.endsWith('has no properties'),
  );
}
