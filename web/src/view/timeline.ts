// The time axis that all plots share: the trace, the zoom and the cursor.
import type { TraceView } from '../model';
import { sliceAt } from './columns';
import { clamp } from './numbers';
import type { Range } from './options';

export interface TimelineEvents {
  zoomed(): void;
  cursorMoved(): void;
}

export class Timeline {
  /** Null is the whole trace. */
  window: Range | null = null;
  /** What the user is dragging over, to zoom to it. */
  brush: Range | null = null;
  /** The slice under the cursor. */
  slice: number | null = null;
  private time: number | null = null;

  constructor(
    public trace: TraceView,
    private readonly events: TimelineEvents,
  ) {}

  /** It goes on for one mean step after the last row, which so has a width like any other. */
  get whole(): Range {
    const [first, last] = this.trace.extent ?? [0, 0];
    return [first, last + (last > first ? (last - first) / Math.max(1, this.trace.rows - 1) : 1)];
  }

  get range(): Range {
    return this.window ?? this.whole;
  }

  /** Where the cursor is drawn: on a row of its slice, unless that is out of sight. */
  get cursor(): number | null {
    if (this.slice === null || this.time === null) return null;
    const { from, to } = this.trace.slices;
    const onRow = clamp(this.time, from[this.slice], to[this.slice]);
    return onRow < this.range[0] ? this.time : onRow;
  }

  fractionOf(time: number): number {
    const [from, to] = this.range;
    return (time - from) / (to - from);
  }

  timeAt(fraction: number): number {
    const [from, to] = this.range;
    return from + fraction * (to - from);
  }

  /** Takes new data for the same trace. */
  setTrace(trace: TraceView): void {
    const slice = this.slice;
    const row = slice === null ? null : this.trace.slices.row[slice];
    this.trace = trace;
    this.window = this.fitted(this.window);
    if (slice === null || trace.slices.row[slice] !== row) this.place(this.time);
  }

  /** A window within the trace, and no narrower than its times can tell apart. */
  fitted(window: Range | null): Range | null {
    if (!window) return null;
    const [first, last] = this.whole;
    const least = this.trace.clock.kind === 'rows' ? 2 : 1e-11 * Math.max(-first, last);
    const length = Math.max(window[1] - window[0], least);
    if (!(length < last - first)) return null;
    const from = clamp((window[0] + window[1] - length) / 2, first, last - length);
    return [from, from + length];
  }

  zoomTo(window: Range | null): void {
    this.window = this.fitted(window);
    this.events.zoomed();
  }

  /** Keeps `around` where it is. That is the cursor, if in sight, unless it is given. */
  zoomBy(factor: number, around?: number): void {
    const [from, to] = this.range;
    const cursor = this.cursor ?? NaN;
    const pivot = around ?? (cursor >= from && cursor <= to ? cursor : (from + to) / 2);
    this.zoomTo([pivot - (pivot - from) / factor, pivot + (to - pivot) / factor]);
  }

  pan(fraction: number): void {
    if (this.window) this.zoomTo([this.timeAt(fraction), this.timeAt(1 + fraction)]);
  }

  setBrush(brush: Range | null): void {
    this.brush = brush;
    this.events.cursorMoved();
  }

  point(time: number | null): void {
    this.place(time);
    this.events.cursorMoved();
  }

  /** Puts the cursor on a slice, which may share its time with others, and pans to it. */
  pointAtSlice(slice: number): void {
    const { from } = this.trace.slices;
    if (!from.length) return;
    this.slice = clamp(slice, 0, from.length - 1);
    this.time = from[this.slice];
    const fraction = this.fractionOf(this.time);
    if (fraction < 0 || fraction > 1) this.pan(fraction - 0.5);
    this.events.cursorMoved();
  }

  pointAtRow(row: number, time: number): void {
    const slice = this.trace.slices.row.indexOf(row);
    if (slice < 0) this.point(time);
    else this.pointAtSlice(slice);
  }

  private place(time: number | null): void {
    this.time = time;
    const { slices } = this.trace;
    this.slice = time === null || !slices.from.length ? null : sliceAt(slices, time);
  }
}
