// A property's first violations: a button for each, and the explanation and rows of one.
import type { Clock, PropertyView, Table, Violation } from '../model';
import { timePhrase } from './clock';
import { button, changeDetector, el, headerCell, resize, scroller, setText } from './dom';
import { counted } from './numbers';

function rowsTable({ columns, rows }: Table, clock: Clock): HTMLElement {
  const heads = ['', 'line', clock.label, ...columns].map((name) => headerCell('col', name));
  heads[0].append(el('span', 'vg-spoken', 'part'));
  const body = rows.flatMap(({ mark, gap, line, when, cells }) => {
    const part = mark === 'decider' ? 'decides' : (mark ?? '');
    const values = cells.map((cell) =>
      el('td', cell === null ? 'vg-missing' : '', cell ?? 'missing'),
    );
    const row = el('tr', mark ? `vg-row-${mark}` : '', el('td', '', part));
    row.append(el('td', '', String(line)), el('td', '', when), ...values);
    if (!gap) return [row];
    const dots = el('td', '', '⋯');
    dots.colSpan = heads.length;
    return [el('tr', 'vg-gap', dots), row];
  });
  const head = el('thead', '', el('tr', '', ...heads));
  return scroller('Rows of the violation', el('table', 'vg-rows', head, el('tbody', '', ...body)));
}

function explanation(violation: Violation): HTMLElement {
  const { place, count } = violation;
  const facts = [place, count > 1 ? counted(count, 'row') : ''];
  return el(
    'div',
    'vg-explanation',
    el('div', 'vg-place', facts.filter(Boolean).join(' · ')),
    ...violation.explanation.map((line) => el('p', '', line)),
  );
}

export class Violations {
  private readonly title = el('h3');
  private readonly list = el('div', 'vg-chips');
  private readonly detail = el('div', 'vg-detail');
  private readonly others = el('div', 'vg-printed');
  readonly element = el('div', 'vg-violations', this.title, this.list, this.detail, this.others);
  private readonly chips: { element: HTMLButtonElement }[] = [];
  private readonly hasChanged = changeDetector();
  private shown: Violation[] = [];
  private clock?: Clock;
  private chosen?: Violation;

  constructor(private readonly onJump: (violation: Violation) => void) {}

  /** The one that the user chose, if it is still there, and otherwise the first. */
  get current(): Violation | undefined {
    const { row, key } = this.chosen ?? {};
    return this.shown.find((other) => other.row === row && other.key === key) ?? this.shown[0];
  }

  update({ shown, violations }: PropertyView, clock: Clock, isShare: boolean): void {
    this.shown = shown;
    this.clock = clock;
    this.element.hidden = !shown.length;
    const covered = shown.reduce((sum, { count }) => sum + count, 0);
    const all = counted(violations, isShare ? 'unmet obligation' : 'violation');
    setText(
      this.title,
      covered < violations ? `The first ${covered.toLocaleString('en-US')} of ${all}` : all,
    );
    resize(this.chips, shown.length, this.list, (i) => ({
      element: button('vg-chip', '', () => {
        this.choose(this.shown[i]);
        this.onJump(this.shown[i]);
      }),
    }));
    shown.forEach(({ time, key, count }, i) => {
      const more =
        (key === undefined ? '' : ` · ${key}`) +
        (count > 1 ? ` ×${count.toLocaleString('en-US')}` : '');
      setText(this.chips[i].element, timePhrase(clock, time) + more);
      this.chips[i].element.title = 'Zoom to this violation';
    });
    this.showCurrent();
  }

  choose(violation: Violation): void {
    this.chosen = violation;
    this.showCurrent();
  }

  /** Paper has no buttons, so it gets every explanation. */
  prepareToPrint(): void {
    const { current } = this;
    this.others.replaceChildren(...this.shown.filter((v) => v !== current).map(explanation));
  }

  private showCurrent(): void {
    const { current, clock } = this;
    this.chips.forEach(({ element }, i) => {
      element.setAttribute('aria-pressed', String(this.shown[i] === current));
    });
    if (!current || !clock || !this.hasChanged([current, clock])) return;
    this.detail.replaceChildren(explanation(current));
    if (current.table.rows.length) this.detail.append(rowsTable(current.table, clock));
  }
}
