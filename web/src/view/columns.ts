// Slices to columns of pixels. Every slice in range marks at least one column, and a column keeps
// all that its slices have, so no zoom hides a spike or a violation.
import { type Band, NO, type Signal, type Slices, UNKNOWN, YES } from '../model';
import { clamp } from './numbers';
import type { Range } from './options';

export interface Grid {
  slices: Slices;
  range: Range;
  /** When the last row of the trace ceases to be drawn. */
  end: number;
  columns: number;
}

export interface Run {
  start: number;
  length: number;
}

/** For each column, null where there is no value. */
export interface Envelope {
  low: (number | null)[];
  high: (number | null)[];
}

/** How many slices begin at a time for which `isBefore` holds. */
function countBefore(slices: Slices, isBefore: (time: number) => boolean): number {
  let [low, high] = [0, slices.from.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(slices.from[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last slice that begins at or before a time, or else the first. */
export function sliceAt(slices: Slices, time: number): number {
  return Math.max(0, countBefore(slices, (from) => from <= time) - 1);
}

export function flagsAt(band: Band, slice: number): number {
  return Number(band[slice] ?? 0);
}

/**
 * Visits the slices in range, with their columns, `stop` excluded. A row lasts until the next. So
 * does a slice, unless its rows differ and a long pause follows, in which any of them might hold.
 */
function eachSlice(
  { slices, range: [from, to], end, columns }: Grid,
  isSteady: (slice: number) => boolean,
  visit: (slice: number, start: number, stop: number) => void,
): void {
  const column = (time: number) => Math.floor(((time - from) / (to - from)) * columns);
  const first = Math.max(0, countBefore(slices, (time) => time < from) - 1);
  for (let i = first; i < slices.from.length && slices.from[i] <= to; ++i) {
    const next = slices.from[i + 1] ?? end;
    const lasts = next - slices.to[i] <= slices.to[i] - slices.from[i] || isSteady(i);
    if (slices.to[i] < from && (!lasts || next <= from)) continue;
    const start = clamp(column(slices.from[i]), 0, columns - 1);
    visit(i, start, clamp(column(lasts ? next : slices.to[i]), start + 1, columns));
  }
}

export function flagColumns(grid: Grid, band: Band): Uint8Array {
  const flags = new Uint8Array(grid.columns);
  eachSlice(
    grid,
    (slice) => [YES, NO, UNKNOWN].includes(flagsAt(band, slice)),
    (slice, start, stop) => {
      const own = flagsAt(band, slice);
      for (let x = start; x < stop; ++x) flags[x] |= own;
    },
  );
  return flags;
}

export function envelopeOf(grid: Grid, { min, max = min }: Signal): Envelope {
  const low = new Array<number | null>(grid.columns).fill(null);
  const high = low.slice();
  eachSlice(
    grid,
    (slice) => min[slice] === max[slice],
    (slice, start, stop) => {
      const [least, most] = [min[slice], max[slice]];
      if (least === null || most === null) return;
      for (let x = start; x < stop; ++x) {
        low[x] = Math.min(low[x] ?? least, least);
        high[x] = Math.max(high[x] ?? most, most);
      }
    },
  );
  return { low, high };
}

/** The longest stretches of columns that pass a test. */
export function runsOf<T>(columns: ArrayLike<T>, test: (value: T) => unknown): Run[] {
  const runs: Run[] = [];
  for (let x = 0; x < columns.length; ++x) {
    if (!test(columns[x])) continue;
    const start = x;
    while (x + 1 < columns.length && test(columns[x + 1])) ++x;
    runs.push({ start, length: x + 1 - start });
  }
  return runs;
}
