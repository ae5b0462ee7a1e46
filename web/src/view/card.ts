// All about one property on one trace.
import type { Page, Property, PropertyView, Violation } from '../model';
import { badge, outcomeOf } from './badge';
import { timePhrase } from './clock';
import { flagColumns } from './columns';
import { changeDetector, el, resize, withAttributes } from './dom';
import { listenForGestures } from './gestures';
import { Keys } from './keys';
import type { ViewOptions } from './options';
import { drawAxis, Overlay } from './overlay';
import type { Scene } from './scene';
import type { Timeline } from './timeline';
import { Track } from './track';
import { Violations } from './violations';

export interface CardContext {
  line: Timeline;
  options: ViewOptions;
  redraw(): void;
  pickRow(row: number): void;
  /** Tells a screen reader. */
  announce(text: string): void;
}

const MARKS = {
  verdict: '',
  blame: 'the events that are to blame',
  floor: 'marked where it is not met; only the share counts',
  ceiling: 'marked where it is met; only the share counts',
};

/** A sentence with its conditions set apart. */
function sentence(text: string): (Node | string)[] {
  return text.split(/(\{[^{}]*\})/).map((part, i) => (i % 2 ? el('code', '', part) : part));
}

export class Card {
  private readonly head = el('header', 'vg-card-head');
  private readonly verdicts: Track;
  private readonly scope: Track;
  private readonly predicates: Track[] = [];
  private readonly predicateList = el('div', 'vg-predicates');
  private readonly axis = withAttributes(el('div', 'vg-axis'), { 'aria-hidden': 'true' });
  private readonly overlay: Overlay;
  private readonly plots: HTMLElement;
  private readonly keys: Keys;
  private readonly violations = new Violations((violation) => this.jumpTo(violation));
  readonly element: HTMLElement;
  private readonly headHasChanged = changeDetector();
  private property?: Property;
  private view?: PropertyView;

  constructor(
    private readonly index: number,
    private readonly context: CardContext,
  ) {
    this.verdicts = new Track('verdict', context.redraw);
    this.scope = new Track('scope', context.redraw);
    this.overlay = new Overlay(context.line);
    this.keys = new Keys(context.options.onKey);
    this.plots = el('div', 'vg-plots', this.overlay.element, this.verdicts.element);
    this.plots.append(this.scope.element, this.predicateList, this.axis, this.overlay.ground);
    this.element = el('section', 'vg-card', this.head, this.plots);
    this.element.append(this.violations.element, this.keys.element);
    this.element.tabIndex = -1;
    listenForGestures(this.overlay.element, context.line, {
      pick: (reach) => this.pick(reach),
      announce: () => this.announce(),
    });
  }

  private get tracks(): Track[] {
    return [this.verdicts, ...(this.view?.scope ? [this.scope] : []), ...this.predicates];
  }

  update(page: Page): void {
    const { trace } = this.context.line;
    const property = (this.property = page.properties[this.index]);
    const view = (this.view = trace.properties.at(this.index));
    this.updateHead(property, view);
    this.keys.update(property, view, page.key);
    this.plots.hidden = !view || !trace.slices.from.length;
    this.violations.element.hidden = true;
    if (!view) return;

    this.violations.update(view, trace.clock, property.marks === 'floor');
    const keys = page.key === undefined ? 'all keys together' : `key ${page.key}`;
    const title = [MARKS[property.marks ?? 'verdict'], property.per && keys].filter(Boolean);
    this.verdicts.setBand('Verdict', title.join('; '), view.verdicts, property.marks ?? 'verdict');
    this.scope.element.hidden = !view.scope;
    this.scope.setBand('Scope', property.scope ?? '', view.scope ?? '');
    resize(this.predicates, property.predicates.length, this.predicateList, (i) => this.track(i));
    property.predicates.forEach((predicate, i) => {
      this.predicates[i].setPredicate(predicate, view.truths[i] ?? '', trace);
    });
  }

  draw(scene: Scene): void {
    if (this.plots.hidden) return;
    const scope = this.view?.scope ? flagColumns(scene.grid, this.view.scope) : undefined;
    for (const track of this.tracks) track.draw(scene, scope);
    drawAxis(this.axis, scene, this.context.line.trace.clock);
    this.overlay.showViolation(this.violations.current);
    this.showCursor();
  }

  showCursor(): void {
    this.overlay.showCursor();
    for (const track of this.tracks) track.showCursor(this.context.line.slice);
  }

  prepareToPrint(): void {
    this.violations.prepareToPrint();
  }

  /** Frees its pixels, until it is drawn again. */
  destroy(): void {
    for (const track of this.tracks) track.destroy();
  }

  private updateHead({ name, text, formula, per }: Property, view: PropertyView | undefined): void {
    const outcome = view && outcomeOf(view);
    const failure = view?.failsOn && `This fails the check, by --fail-on ${view.failsOn}.`;
    const remarks = [view?.confidence ?? [], failure ?? []].flat();
    if (!this.headHasChanged([name, text, formula, per, outcome, view?.summary, remarks])) return;
    this.element.setAttribute('aria-label', name);
    this.element.dataset.outcome = outcome ?? '';
    this.overlay.element.setAttribute('aria-label', `Plots of ${name}`);
    const title = el('div', 'vg-card-title', el('h2', '', name));
    if (per) title.append(el('code', 'vg-per', `per ${per.join(', ')}`));
    if (outcome) title.append(badge(outcome));
    if (view && view.summary !== outcome) title.append(el('span', 'vg-summary', view.summary));
    const mtl = el('p', 'vg-formula', el('span', 'vg-role', 'MTL'), el('code', '', formula));
    mtl.hidden = !formula || formula === text;
    this.head.replaceChildren(title, el('p', 'vg-sentence', ...sentence(text)), mtl);
    this.head.append(...remarks.map((remark) => el('p', 'vg-formula', remark)));
  }

  private track(predicate: number): Track {
    const { options, redraw } = this.context;
    const { onThreshold } = options;
    return new Track(
      'truth',
      redraw,
      onThreshold && ((move) => onThreshold({ ...move, property: this.index, predicate })),
    );
  }

  /** Zooms to a violation and what decided it, with some rows on each side. */
  private jumpTo(violation: Violation): void {
    const { line } = this.context;
    const { time, until = time, deadline = time, decided = time, table } = violation;
    const times = [time, until, deadline, decided, ...table.rows.map((row) => row.time)];
    const [from, to] = [Math.min(...times), Math.max(...times)];
    const meanStep = (line.whole[1] - line.whole[0]) / line.trace.rows;
    const room = Math.max((to - from) / 4, 8 * meanStep);
    line.zoomTo([from - room, to + room]);
    line.pointAtRow(violation.row, time);
    this.plots.scrollIntoView({ block: 'nearest' });
    this.context.pickRow(violation.row);
  }

  /** Picks the row under the cursor, and explains the nearest violation within reach. */
  private pick(reach: number): void {
    const { cursor, slice, trace } = this.context.line;
    if (cursor === null || slice === null) return;
    const distance = ({ time, until = time }: Violation) =>
      Math.max(time - cursor, cursor - until, 0);
    const near = this.view?.shown.filter((violation) => distance(violation) <= reach) ?? [];
    const nearest = near.sort((a, b) => distance(a) - distance(b)).at(0);
    if (nearest) {
      this.violations.choose(nearest);
      this.overlay.showViolation(nearest);
    }
    this.context.pickRow(nearest?.count === 1 ? nearest.row : trace.slices.row[slice]);
  }

  private announce(): void {
    const { slice, trace } = this.context.line;
    if (slice === null) return;
    const parts = this.predicates.map(
      (track, i) => `${this.property?.predicates[i].text}: ${track.describe(slice)}`,
    );
    const when = timePhrase(trace.clock, trace.slices.from[slice]);
    this.context.announce([when, this.verdicts.describe(slice), ...parts].join('. '));
  }
}
