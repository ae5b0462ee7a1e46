// One row of a property's plots: a caption with the read-out, maybe a plot, and a lane.
import type { Band, Predicate, Signal, TraceView } from '../model';
import { flagColumns, flagsAt } from './columns';
import { el, setText, withAttributes } from './dom';
import { flagWords, Lane, type LaneKind } from './lane';
import { Plot } from './plot';
import type { Scene } from './scene';
import { type OnMove, ThresholdLine } from './threshold';

const ROLES: Record<Predicate['role'], string> = {
  opens: 'Opens',
  closes: 'Closes',
  trigger: 'Trigger',
  demand: 'Demand',
  avoid: 'Avoid',
  reads: 'Reads',
  event: 'Event',
};

function valueText({ label, min, max = min, above, below }: Signal, slice: number): string {
  const least = below?.includes(slice) ? '−∞' : min[slice];
  const most = above?.includes(slice) ? '∞' : max[slice];
  const ends = [...new Set([least, most])].filter((end) => end !== null);
  return ends.length ? `${label} = ${ends.join(' to ')}` : '';
}

function isWhole({ min, max = min }: Signal): boolean {
  return [min, max].every((values) => values.every((value) => Number.isInteger(value ?? 0)));
}

export class Track {
  private readonly role = el('span', 'vg-role');
  private readonly title = el('code', 'vg-track-title');
  private readonly readout = el('span', 'vg-readout');
  private readonly lane: Lane;
  readonly element = el(
    'div',
    'vg-track',
    el('div', 'vg-caption', this.role, this.title, this.readout),
  );
  private band: Band = '';
  private signals: Signal[] = [];
  private figure?: { plot: Plot; threshold: ThresholdLine };

  constructor(
    kind: LaneKind,
    private readonly redraw: () => void,
    private readonly onMove?: OnMove,
  ) {
    this.lane = new Lane(kind);
    this.element.append(withAttributes(this.lane.element, { role: 'img' }));
  }

  setBand(role: string, title: string, band: Band, kind = this.lane.kind): void {
    this.lane.kind = kind;
    setText(this.role, role);
    setText(this.title, title);
    this.title.title = title;
    this.band = band;
    const flags = [...new Set(band)].reduce((all, digit) => all | Number(digit), 0);
    const label = `${title || role} over time: ${flagWords(kind, flags)}`;
    this.lane.element.setAttribute('aria-label', label);
  }

  setPredicate(predicate: Predicate, truth: Band, trace: TraceView): void {
    this.setBand(ROLES[predicate.role], predicate.text, truth);
    this.signals = [predicate.signal, predicate.against].flatMap(
      (i) => trace.signals[i ?? -1] ?? [],
    );
    if (!this.signals.length) {
      this.figure?.plot.release();
      this.figure?.plot.element.remove();
      this.figure = undefined;
      return;
    }
    if (!this.figure) {
      const plot = new Plot();
      this.figure = { plot, threshold: new ThresholdLine(plot, this.redraw, this.onMove) };
      plot.element.append(this.figure.threshold.element);
      this.lane.element.before(plot.element);
    }
    this.figure.threshold.update(predicate, () => isWhole(this.signals[0]));
  }

  draw(scene: Scene, scope?: Uint8Array): void {
    const truth = flagColumns(scene.grid, this.band);
    this.lane.draw(truth, scene.palette);
    if (!this.figure) return;
    const { plot, threshold } = this.figure;
    const [signal, against] = this.signals;
    const { value, isDragged } = threshold;
    const data = { signal, against, threshold: value, truth, scope };
    plot.draw(scene, { ...data, isWhole: this.signals.every(isWhole), frozen: isDragged });
    threshold.place();
  }

  /** What a slice has, in words. */
  describe(slice: number): string {
    const values = this.signals.map((signal) => valueText(signal, slice));
    return [...values, flagWords(this.lane.kind, flagsAt(this.band, slice))]
      .filter(Boolean)
      .join(' · ');
  }

  showCursor(slice: number | null): void {
    setText(this.readout, slice === null ? '' : this.describe(slice));
  }

  /** Frees its pixels, until it is drawn again. */
  destroy(): void {
    this.lane.release();
    this.figure?.plot.release();
  }
}
