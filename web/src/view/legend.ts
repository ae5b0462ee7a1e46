// What the marks mean. Its lanes are drawn by the code that draws the real ones.
import { NO, type Page, type TraceView, UNKNOWN, YES } from '../model';
import { el, withAttributes } from './dom';
import { Lane, type LaneKind } from './lane';
import type { Palette } from './scene';

interface Entry {
  text: string;
  /** A lane with these flags, or else a class of the style. */
  mark: [LaneKind, number] | string;
  /** Whether the page has such a mark. */
  isUsed?: (page: Page, trace: TraceView) => boolean;
}

const hasTruth = (pattern: RegExp) => (_: Page, trace: TraceView) =>
  trace.properties.some(({ truths }) => truths.some((band) => pattern.test(band)));

const ENTRIES: Entry[] = [
  { text: 'holds', mark: ['verdict', YES] },
  { text: 'violated', mark: ['verdict', NO] },
  { text: 'pending', mark: ['verdict', UNKNOWN], isUsed: (page) => page.end === 'open' },
  { text: 'nothing demanded', mark: ['verdict', 0] },
  { text: 'true', mark: ['truth', YES] },
  { text: 'false', mark: ['truth', NO] },
  {
    text: 'both',
    mark: ['truth', YES | NO],
    isUsed: (_, { slices }) =>
      slices.from.length > 200 || new Set(slices.from).size < slices.from.length,
  },
  { text: 'missing', mark: ['truth', UNKNOWN], isUsed: hasTruth(/[4-7]/) },
  { text: 'signal', mark: 'signal', isUsed: (_, trace) => trace.signals.length > 0 },
  {
    text: 'least to greatest',
    mark: 'envelope',
    isUsed: (_, trace) => trace.signals.some(({ max }) => max),
  },
  {
    text: 'other side',
    mark: 'against',
    isUsed: (page) => page.properties.some((p) => p.predicates.some((q) => 'against' in q)),
  },
  {
    text: 'threshold',
    mark: 'threshold',
    isUsed: (page) => page.properties.some((p) => p.predicates.some((q) => q.threshold)),
  },
  { text: 'in scope', mark: 'scope', isUsed: (_, trace) => trace.properties.some((p) => p.scope) },
  {
    text: 'deadline',
    mark: 'deadline',
    isUsed: (_, trace) => trace.properties.some((p) => p.shown.some((v) => 'deadline' in v)),
  },
];

const SWATCH_WIDTH = 22;

export class Legend {
  private readonly list = withAttributes(el('ul'), { 'aria-label': 'Legend' });
  readonly element = el(
    'div',
    'vg-legend',
    this.list,
    el(
      'p',
      'vg-hint vg-mouse',
      'Drag to zoom, Shift-drag to pan, double-click to reset. Keys: ← → + − 0',
    ),
    el('p', 'vg-hint vg-touch', 'Tap to read values, pinch to zoom, drag to pan.'),
  );
  private readonly items = ENTRIES.map((entry) => {
    const { mark, text } = entry;
    const lane = typeof mark === 'string' ? undefined : new Lane(mark[0]);
    const swatch = lane?.element ?? el('span', `vg-swatch vg-swatch-${mark}`);
    const item = el('li', '', withAttributes(swatch, { 'aria-hidden': 'true' }), text);
    this.list.append(item);
    return { ...entry, lane, item };
  });

  update(page: Page, trace: TraceView): void {
    this.element.hidden = !trace.slices.from.length || !page.properties.length;
    for (const { item, isUsed } of this.items) item.hidden = isUsed ? !isUsed(page, trace) : false;
  }

  draw(palette: Palette): void {
    for (const { lane, mark } of this.items) {
      // An empty start leaves room for the triangle over a violation.
      const start = mark[0] === 'verdict' && mark[1] === NO ? 4 : 0;
      lane?.draw(new Uint8Array(SWATCH_WIDTH).fill(Number(mark[1]), start), palette);
    }
  }
}
