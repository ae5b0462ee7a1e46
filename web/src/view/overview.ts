// The top of the page: the verdict of the whole, and a table of all verdicts.
import type { Page, PropertyView, TraceView } from '../model';
import { badge, hasFailed, type Outcome, outcomeOf } from './badge';
import { button, changeDetector, el, headerCell, scroller } from './dom';
import { counted } from './numbers';

/** Without a heading the page is the studio's, where a few properties need no table. */
const FEW = 3;

function overallOutcome({ traces }: Page): Outcome {
  if (traces.some((trace) => trace.error !== undefined)) return 'error';
  const views = traces.flatMap((trace) => trace.properties);
  const outcomes = new Set(views.map((view) => view.failsOn ?? view.verdict));
  if (views.length && views.every((view) => outcomeOf(view) === 'vacuous')) return 'vacuous';
  const worstFirst = ['violated', 'unknown', 'vacuous', 'inconclusive', 'holds'] as const;
  return worstFirst.find((outcome) => outcomes.has(outcome)) ?? 'unknown';
}

/** The folder that all the traces lie in, with its slash. */
function commonFolder(traces: TraceView[]): string {
  let folder = traces[0].path.replace(/[^/]*$/, '');
  for (const { path } of traces) {
    while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, '');
  }
  return folder;
}

function heading(page: Page): HTMLElement {
  const name = page.spec === '-e' ? page.properties[0].text : page.spec;
  const title = el('div', 'vg-title', el('h1', '', name), badge(overallOutcome(page)));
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
      if (page.unlisted) {
        const { traces: count, failed } = page.unlisted;
        const fate = failed ? `${failed.toLocaleString('en-US')} of them failed` : 'none failed';
        const text = `The page had no room for ${counted(count, 'more trace')}; ${fate}.`;
        this.element.append(el('p', 'vg-note', text));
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
    const folder = commonFolder(traces);
    const rows = traces.map((trace, t) => {
      const head = headerCell(
        'row',
        button('vg-link', trace.path.slice(folder.length), () => this.go(t)),
      );
      if (trace.error !== undefined) head.append(' ', badge('error'));
      this.traceHeads.push(head);
      const cells = trace.properties.map((view, p) => {
        const outcome = outcomeOf(view);
        // Under a bound on a share, failures are no violations.
        const isShare = view.confidence !== undefined;
        const count =
          view.violations > 1 && !isShare ? ` ×${view.violations.toLocaleString('en-US')}` : '';
        const cell = button('vg-link', '', () => this.go(t, p));
        cell.append(badge(outcome, outcome + count));
        cell.title = view.summary;
        cell.setAttribute('aria-label', `${properties[p].name} on ${trace.path}: ${view.summary}`);
        return el('td', '', cell);
      });
      return el('tr', '', head, ...cells);
    });
    // A report's table scrolls, so those that failed come first.
    const those = (failed: boolean) => rows.filter((_, t) => hasFailed(traces[t]) === failed);
    const heads = [folder ? `Trace in ${folder}` : 'Trace', ...properties.map(({ name }) => name)];
    return table(
      'Traces by properties',
      heads.map((name) => headerCell('col', name)),
      this.hasHeading ? [true, false].flatMap(those) : rows,
    );
  }
}
