// A band as a strip along the time axis. Its states differ in height, hatching and words, as well
// as in colour.
import { NO, type Property, UNKNOWN, YES } from '../model';
import { type Run, runsOf } from './columns';
import { el } from './dom';
import { faded, type Palette } from './scene';

export type LaneKind = 'verdict' | 'truth' | 'scope' | NonNullable<Property['marks']>;

const SHARE = { 0: 'not counted', [YES]: 'met', [NO]: 'not met', [UNKNOWN]: 'pending' };

const WORDS: Record<LaneKind, Record<number, string>> = {
  verdict: { 0: 'nothing demanded', [YES]: 'holds', [NO]: 'violated', [UNKNOWN]: 'pending' },
  blame: { 0: 'not judged', [YES]: 'not blamed', [NO]: 'violated', [UNKNOWN]: 'pending' },
  floor: SHARE,
  ceiling: SHARE,
  truth: { 0: 'no row', [YES]: 'true', [NO]: 'false', [UNKNOWN]: 'missing' },
  scope: { 0: 'no row', [YES]: 'in scope', [NO]: 'outside', [UNKNOWN]: 'perhaps in scope' },
};

const judges = (kind: LaneKind) => kind !== 'truth' && kind !== 'scope';
const heightOf = (kind: LaneKind) => (judges(kind) ? 28 : 16);

/** What the rows of a slice are, such as `true and false`. */
export function flagWords(kind: LaneKind, flags: number): string {
  const order = judges(kind) ? [NO, UNKNOWN, YES] : [YES, NO, UNKNOWN];
  const words = order.filter((flag) => flags & flag).map((flag) => WORDS[kind][flag]);
  return words.join(' and ') || WORDS[kind][0];
}

/** Paints runs of columns between two heights. */
class Painter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
  ) {}

  bars(runs: Run[], colour: string, top: number, bottom: number): void {
    this.context.fillStyle = colour;
    for (const { start, length } of runs) this.context.fillRect(start, top, length, bottom - top);
  }

  /** Narrow runs stay plain, so that nothing of them is lost. */
  pattern(runs: Run[], kind: 'hatch' | 'dots', colour: string, top: number, bottom: number): void {
    const { context } = this;
    context.strokeStyle = context.fillStyle = colour;
    context.lineWidth = 1.5;
    for (const { start, length } of runs.filter((run) => run.length >= 6)) {
      context.save();
      context.beginPath();
      context.rect(start + 1, top, length - 2, bottom - top);
      context.clip();
      context.beginPath();
      for (let x = start - (start % 6) - 24; x < start + length; x += 6) {
        if (kind === 'hatch') {
          context.moveTo(x, bottom);
          context.lineTo(x + bottom - top, top);
        } else {
          for (let y = top + 1; y < bottom; y += 4) context.fillRect(x + (y % 8) * 0.75, y, 2, 2);
        }
      }
      context.stroke();
      context.restore();
    }
  }

  /** Writes a word on each run that has room for it. */
  words(runs: Run[], word: string, colour: string, middle: number, ground?: string): void {
    const { context } = this;
    context.font = `600 10px ${this.palette.font}`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    const width = Math.ceil(context.measureText(word).width) + 8;
    for (const { start, length } of runs.filter((run) => run.length >= width + 8)) {
      const centre = Math.round(start + length / 2);
      const behind = { start: Math.round(centre - width / 2), length: width };
      if (ground) this.bars([behind], ground, middle - 6, middle + 6);
      context.fillStyle = colour;
      context.fillText(word, centre, middle + 0.5);
    }
  }

  /** A triangle over the start of each run, unless it would touch the one before. */
  pointers(runs: Run[], colour: string): void {
    const { context } = this;
    context.fillStyle = colour;
    context.beginPath();
    let last = -Infinity;
    for (const { start } of runs) {
      if (start < last + 10) continue;
      last = start;
      context.moveTo(start - 3.5, 0);
      context.lineTo(start + 5.5, 0);
      context.lineTo(start + 1, 7);
    }
    context.fill();
  }
}

function widened(runs: Run[], columns: number): Run[] {
  return runs.map((run) =>
    run.length > 1 ? run : { start: Math.min(run.start, columns - 2), length: 2 },
  );
}

function paintVerdicts(painter: Painter, flags: Uint8Array, kind: LaneKind): void {
  const { palette } = painter;
  const words = WORDS[kind];
  // Under a ceiling, it is the obligations that are met that count against the property.
  const [good, bad] = kind === 'ceiling' ? [NO, YES] : [YES, NO];
  const having = (flag: number) =>
    widened(
      runsOf(flags, (own) => own & flag),
      flags.length,
    );
  const only = (flag: number) => runsOf(flags, (own) => own === flag);
  painter.bars([{ start: 0, length: flags.length }], palette.sunken, 8, 28);
  painter.words(only(0), words[0], palette.muted, 18);
  if (kind === 'blame') {
    painter.words(only(good), words[good], palette.muted, 18);
  } else {
    painter.bars(having(good), palette['good-soft'], 8, 28);
    painter.bars(having(good), palette.good, 24, 28);
    painter.words(only(good), words[good], palette.good, 16);
  }
  painter.bars(having(UNKNOWN), palette.wait, 12, 28);
  painter.pattern(having(UNKNOWN), 'dots', palette['wait-soft'], 12, 28);
  const pending = runsOf(flags, (own) => own & UNKNOWN && !(own & bad));
  painter.words(pending, words[UNKNOWN], palette['on-accent'], 20, palette.wait);
  painter.bars(having(bad), palette.bad, 8, 28);
  painter.pattern(having(bad), 'hatch', faded(palette['bad-soft'], 0.6), 8, 28);
  for (const run of having(bad)) {
    // Its first and last column are shared with its neighbours.
    const inside = flags.subarray(run.start + 1, run.start + run.length - 1);
    const word = inside.every((own) => own === bad) ? words[bad] : `some ${words[bad]}`;
    painter.words([run], word, palette['on-accent'], 18, palette.bad);
  }
  painter.pointers(having(bad), palette.bad);
}

/** True is a full bar, false an empty one, and a column with both is half full. */
function paintTruth(painter: Painter, flags: Uint8Array, kind: LaneKind): void {
  const { palette } = painter;
  const colour = kind === 'scope' ? palette.scope : palette.accent;
  const having = (flag: number) => runsOf(flags, (own) => own & flag);
  const only = (flag: number) => runsOf(flags, (own) => own === flag);
  painter.bars(runsOf(flags, Boolean), palette.sunken, 0, 16);
  painter.bars(having(NO), faded(palette.muted, 0.5), 14, 16);
  painter.words(only(NO), WORDS[kind][NO], palette.muted, 7);
  painter.bars(having(UNKNOWN), faded(palette.wait, 0.55), 0, 4);
  painter.pattern(having(UNKNOWN), 'dots', palette['wait-soft'], 0, 4);
  painter.words(only(UNKNOWN), WORDS[kind][UNKNOWN], palette.wait, 10);
  painter.bars(widened(having(YES), flags.length), colour, 7, 16);
  painter.bars(only(YES), colour, 0, 16);
  painter.words(only(YES), WORDS[kind][YES], palette['on-accent'], 8);
}

export class Lane {
  readonly element: HTMLCanvasElement;

  constructor(public kind: LaneKind) {
    this.element = el('canvas', `vg-lane vg-lane-${kind}`);
    this.element.style.height = `${heightOf(kind)}px`;
    this.release();
  }

  draw(flags: Uint8Array, palette: Palette): void {
    // A whole number, so that no column is blurred.
    const ratio = Math.ceil(devicePixelRatio);
    this.element.width = flags.length * ratio;
    this.element.height = heightOf(this.kind) * ratio;
    const context = this.element.getContext('2d');
    if (!context) return;
    context.scale(ratio, ratio);
    const painter = new Painter(context, palette);
    if (judges(this.kind)) paintVerdicts(painter, flags, this.kind);
    else paintTruth(painter, flags, this.kind);
  }

  /** Frees its pixels. */
  release(): void {
    this.element.width = 0;
  }
}
