// Draws a Page, for the report and the studio alike.
import '../tokens.css';
import './overview.css';
import './legend.css';
import './page.css';
import './card.css';
import './plots.css';
import type { Page, TraceView } from '../model';
import { hasFailed } from './badge';
import { Card, type CardContext } from './card';
import { changeDetector, el, resize, setText, withAttributes } from './dom';
import { Filter } from './filter';
import { Legend } from './legend';
import type { Range, View, ViewOptions } from './options';
import { Overview } from './overview';
import { Stage } from './stage';
import { Timeline } from './timeline';
import { Toolbar } from './toolbar';

export type { Range, ThresholdMove, View, ViewOptions } from './options';

const NO_TRACE: TraceView = {
  path: '',
  rows: 0,
  notes: [],
  clock: { label: 'row', kind: 'rows', origin: 0 },
  slices: { from: [], to: [], row: [], rows: [] },
  signals: [],
  properties: [],
};

/** How long the zoom must rest before `onZoom` hears of it. */
const ZOOM_PAUSE_MS = 120;

const NO_ROOM = 'note: the page had no room for the plots of this trace; check it alone for them';

class PageView implements View {
  private readonly line = new Timeline(NO_TRACE, {
    zoomed: () => this.onZoomed(),
    cursorMoved: () => {
      this.toolbar.show();
      this.stage.showCursor();
    },
  });
  private readonly toolbar = new Toolbar(this.line, (trace) => this.turnTo(trace));
  private readonly notes = el('div', 'vg-notes');
  private readonly legend = new Legend();
  private readonly filter = new Filter(() => this.applyFilter());
  private readonly ruler = el('div', 'vg-ruler');
  private readonly cardList = el('div', 'vg-cards');
  private readonly speech = withAttributes(el('div', 'vg-spoken'), { 'aria-live': 'polite' });
  private readonly stage = new Stage(this.ruler, this.line, this.legend);
  private readonly overview: Overview;
  private readonly context: CardContext;
  private readonly cards: Card[] = [];
  private readonly notesHaveChanged = changeDetector();
  readonly element = el('div', 'vg');
  private trace = 0;
  private zoomTimer?: number;

  constructor(
    private page: Page,
    private readonly options: ViewOptions,
  ) {
    // A report opens on what its reader came for.
    if (options.heading) this.trace = Math.max(page.traces.findIndex(hasFailed), 0);
    this.overview = new Overview(options.heading ?? false, (trace, property) => {
      this.turnTo(trace);
      if (property !== undefined) this.showProperty(property);
    });
    this.context = {
      line: this.line,
      options,
      redraw: () => this.stage.request(),
      pickRow: (row) => options.onRow?.(this.trace, row),
      announce: (text) => setText(this.speech, text),
    };
    this.element.append(this.overview.element, this.toolbar.element, this.notes);
    this.element.append(this.legend.element, this.filter.element, this.ruler);
    this.element.append(this.cardList, this.speech);
  }

  update(page: Page): void {
    this.page = page;
    const shown = this.line.trace;
    const isSame = (trace?: TraceView) => trace?.path === shown.path;
    if (shown !== NO_TRACE && !isSame(page.traces[this.trace])) {
      const moved = page.traces.findIndex(isSame);
      if (moved < 0) this.forgetZoom();
      this.trace = Math.max(moved, 0);
    }
    this.refresh();
  }

  showTrace(trace: number): void {
    if (trace === this.trace || !this.page.traces[trace]) return;
    this.trace = trace;
    this.forgetZoom();
    this.refresh();
  }

  zoom(window: Range | null): void {
    clearTimeout(this.zoomTimer);
    this.line.window = this.line.fitted(window);
    this.toolbar.show();
    this.stage.request();
  }

  showProperty(property: number): void {
    const card = this.cards[property]?.element;
    if (card?.hidden) {
      this.filter.clear();
      this.applyFilter();
    }
    card?.scrollIntoView({ block: 'start' });
    if (this.element.contains(document.activeElement)) card?.focus({ preventScroll: true });
  }

  destroy(): void {
    clearTimeout(this.zoomTimer);
    this.stage.destroy();
    for (const card of this.cards) card.destroy();
    this.element.remove();
  }

  private refresh(): void {
    const { page } = this;
    const trace = page.traces[this.trace] ?? NO_TRACE;
    this.line.setTrace(trace);
    this.overview.update(page, this.trace);
    this.toolbar.update(page, this.trace);
    this.legend.update(page, trace);
    this.showNotes(trace);
    resize(this.cards, page.properties.length, this.cardList, (i) => new Card(i, this.context));
    for (const card of this.cards) card.update(page);
    this.applyFilter();
    this.stage.setCards(this.cards);
    this.stage.drawNow();
  }

  private showNotes({ error, notes: own, isBrief }: TraceView): void {
    const notes = isBrief ? [...own, NO_ROOM] : own;
    if (!this.notesHaveChanged([error, notes])) return;
    const kind = (note: string) => (note.startsWith('warning') ? 'vg-note vg-warning' : 'vg-note');
    this.notes.replaceChildren(...notes.map((note) => el('p', kind(note), note)));
    if (error === undefined) return;
    const rest = el('span', '', 'What follows tells only of the rows before this fault.');
    this.notes.prepend(withAttributes(el('p', 'vg-note vg-fault', error, rest), { role: 'alert' }));
  }

  private applyFilter(): void {
    const shown = this.filter.apply(this.page, this.line.trace);
    this.cards.forEach(({ element }, i) => (element.hidden = !shown[i]));
  }

  private turnTo(trace: number): void {
    if (trace === this.trace) return;
    this.showTrace(trace);
    this.options.onTrace?.(trace);
  }

  private forgetZoom(): void {
    this.zoom(null);
    this.line.point(null);
  }

  private onZoomed(): void {
    this.zoom(this.line.window);
    const tell = () => this.options.onZoom?.(this.trace, this.line.window);
    this.zoomTimer = window.setTimeout(tell, ZOOM_PAUSE_MS);
  }
}

/** Draws a page in place of the element's children. */
export function mountView(element: HTMLElement, page: Page, options: ViewOptions = {}): View {
  const view = new PageView(page, options);
  element.replaceChildren(view.element);
  view.update(page);
  return view;
}
