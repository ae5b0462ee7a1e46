// The top of the page: the verdict of the whole, and a table of all verdicts.
import type { Page, PropertyView, TraceView } from '../model';
import { badge, type Outcome, outcomeOf } from './badge';
import { button, changeDetector, el, headerCell, scroller } from './dom';

/** Without a heading the page is the studio's, where a few properties need no table. */
const FEW = 3;

function overallOutcome({ traces }: Page): Outcome {
  if (traces.some((trace) => trace.error !== undefined)) return 'error';
  const verdicts = new Set(traces.flatMap((trace) => trace.properties.map((view) => view.verdict)));
  const worstFirst = ['violated', 'unknown', 'inconclusive', 'holds'] as const;
  return worstFirst.find((verdict) => verdicts.has(verdict)) ?? 'unknown';
}

function heading(page: Page): HTMLElement {
  const title = el('div', 'vg-title', el('h1', '', page.spec), badge(overallOutcome(page)));
  const open = page.end === 'open' ? ' · the end is open, so more rows may come' : '';
  const summary = el('p', 'vg-summary', page.summary + open);
  return el('header', 'vg-heading', el('p', 'vg-brand', 'vigil report'), title, summary);
}

function table(label: string, heads: HTMLElement[], rows: HTMLElement[]): HTMLElement {
  const head = el('thead', '', el('tr', '', ...heads));
  const box = scroller(label, el('table', 'vg-table', head, el('tbody', '', ...rows)));
  box.classList.add('vg-panel');
  return box;
}

export class Overview {
  readonly element = el('div', 'vg-overview');
  private readonly hasChanged = changeDetector();
  private traceHeads: HTMLElement[] = [];

  constructor(
    private readonly hasHeading: boolean,
    private readonly go: (trace: number, property?: number) => void,
  ) {}

  update(page: Page, current: number): void {
    const { spec, summary, end, properties, traces } = page;
    const brief = (view: PropertyView) => [outcomeOf(view), view.summary];
    const results = traces.map((trace) => [trace.path, trace.error, trace.properties.map(brief)]);
    if (this.hasChanged([spec, summary, end, properties.map(({ name }) => name), results])) {
      this.traceHeads = [];
      this.element.replaceChildren(...(this.hasHeading ? [heading(page)] : []));
      if (traces.length > 1) this.element.append(this.matrix(page));
      else if (traces.length && properties.length > (this.hasHeading ? 1 : FEW)) {
        this.element.append(this.list(page, traces[0]));
      }
    }
    this.traceHeads.forEach((head, i) => head.setAttribute('aria-current', String(i === current)));
  }

  private list({ properties }: Page, trace: TraceView): HTMLElement {
    const rows = trace.properties.map((view, i) => {
      const name = button('vg-link', properties[i].name, () => this.go(0, i));
      const verdict = el('td', '', badge(outcomeOf(view)));
      return el('tr', '', headerCell('row', name), verdict, el('td', 'vg-wide', view.summary));
    });
    const heads = ['Property', 'Verdict', 'Result'].map((name) => headerCell('col', name));
    return table('Verdicts', heads, rows);
  }

  private matrix({ properties, traces }: Page): HTMLElement {
    const rows = traces.map((trace, t) => {
      const head = headerCell(
        'row',
        button('vg-link', trace.path, () => this.go(t)),
      );
      if (trace.error !== undefined) head.append(' ', badge('error'));
      this.traceHeads.push(head);
      const cells = trace.properties.map((view, p) => {
        const outcome = outcomeOf(view);
        const count = view.violations > 1 ? ` ×${view.violations.toLocaleString('en-US')}` : '';
        const cell = button('vg-link', '', () => this.go(t, p));
        cell.append(badge(outcome, outcome + count));
        cell.title = view.summary;
        cell.setAttribute('aria-label', `${properties[p].name} on ${trace.path}: ${view.summary}`);
        return el('td', '', cell);
      });
      return el('tr', '', head, ...cells);
    });
    const heads = ['Trace', ...properties.map(({ name }) => name)];
    return table(
      'Traces by properties',
      heads.map((name) => headerCell('col', name)),
      rows,
    );
  }
}
