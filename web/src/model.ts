// What a check found, as tools/view writes it and the pages draw it.
//
// Every string may hold any text of a trace or a specification: show it as text, never as markup.
// A member marked `?` is left out, never null.

export interface Page {
  version: 1;
  /** The specification's name, such as its path. */
  spec: string;
  /** With `open`, more rows may come, so obligations can be pending. */
  end: 'closed' | 'open';
  /** The last line of the text report, without its timing: `1 violated, 2 hold · 608 rows`. */
  summary: string;
  properties: Property[];
  traces: TraceView[];
  /** Of thousands of traces, those that had no room, and how many of them failed or have a fault. */
  unlisted?: { traces: number; failed: number };
  /** The key that the plots of the properties with `per` are narrowed to. */
  key?: string;
}

/** What is the same for every trace. */
export interface Property {
  name: string;
  /** As written, on one line. */
  text: string;
  /** In metric temporal logic, after a line for each `let` that it needs. Empty for ParTraP. */
  formula: string;
  /**
   * What PropertyView.verdicts tells, unless it is whether each obligation holds. `blame`: whether
   * ParTraP blames the row. `floor`, `ceiling`: whether it is met, where their share is bounded.
   */
  marks?: 'blame' | 'floor' | 'ceiling';
  /** The parts of its `per`. */
  per?: string[];
  /** Its scope in words, such as `After {armed}`, unless that is the whole trace. */
  scope?: string;
  predicates: Predicate[];
}

/** A condition on one row, with no temporal operator. */
export interface Predicate {
  text: string;
  /** Where it first appears. In the demand, its truth may help, harm (`avoid`) or both (`reads`). */
  role: 'opens' | 'closes' | 'trigger' | 'demand' | 'avoid' | 'reads' | 'event';
  /** The number that it tests, as an index into TraceView.signals. Without one, draw a lane. */
  signal?: number;
  /** How `signal` is compared with `against` or `threshold`, `signal` being on the left. */
  op?: '<' | '<=' | '=' | '!=' | '>=' | '>';
  /** The other side, if it varies: another index into TraceView.signals. */
  against?: number;
  /** The other side, if it is a finite constant. */
  threshold?: Threshold;
}

export interface Threshold {
  value: number;
  /** The `const` that gives it. */
  constant?: string;
  /** For a literal: where it stands in the text, with its sign, in UTF-16 units, `to` excluded. */
  span?: { from: number; to: number };
}

export interface TraceView {
  path: string;
  rows: number;
  /** The fault that stopped the reading. All else then tells of the rows before it. */
  error?: string;
  /** Each starts `note: ` or `warning: `. */
  notes: string[];
  clock: Clock;
  /** The times of the first and the last row of the whole trace, even with a `window`. */
  extent?: [number, number];
  /** The times that `slices` were cut down to, if any. One row on each side is kept too. */
  window?: [number, number];
  /** Among very many traces, it had room for its verdicts only. */
  isBrief?: true;
  /** Empty for a trace with no rows, or a brief one. */
  slices: Slices;
  signals: Signal[];
  /** One for each of Page.properties. */
  properties: PropertyView[];
}

/** Every time in a TraceView is a distance from `origin`, which keeps the digits of an epoch. */
export interface Clock {
  /** The field's name, or `row`. */
  label: string;
  /** `date` and `timeOfDay` count seconds: `origin` is since 1970 UTC, or since midnight. */
  kind: 'rows' | 'number' | 'date' | 'timeOfDay';
  origin: number;
  /** `origin` exactly, if it has more digits than a double. */
  digits?: string;
  /** Such as `ms`, for a `number` whose unit is known. */
  unit?: string;
}

/**
 * Runs of consecutive rows, in order of time, shared by all plots of a trace. In a small trace
 * each is one row. Times never decrease, but they may repeat. All arrays have one length.
 */
export interface Slices {
  /** The times of its first and of its last row. */
  from: number[];
  to: number[];
  /** Its first row's number in the file, from 0. */
  row: number[];
  /** How many rows it has. */
  rows: number[];
}

/** For each slice, the least and the greatest finite value; null if it has none. */
export interface Signal {
  label: string;
  min: (number | null)[];
  /** Left out if it equals `min` throughout. */
  max?: (number | null)[];
  /** The slices that have an infinite value, of either sign. */
  above?: number[];
  below?: number[];
}

/**
 * One digit, `0` to `7`, for each slice: the sum of the flags that some row of it has. So thinning
 * hides nothing. `0` means that no row of the slice counts, as when all belong to other keys.
 */
export type Band = string;

/** Some row: is true; bears an obligation that holds; is inside the scope. */
export const YES = 1;
/** Some row: is false; is a violation; is outside the scope. */
export const NO = 2;
/** Some row: is false with a value missing (it does not set NO); is pending; may be in the scope. */
export const UNKNOWN = 4;

export interface PropertyView {
  /** `unknown` if a fault came before any violation. */
  verdict: 'holds' | 'violated' | 'inconclusive' | 'unknown';
  vacuous: boolean;
  /** These count the whole trace and all keys, whatever the window and the key. */
  violations: number;
  pending: number;
  triggers: number;
  /** As in the text report: `violated on 1 of 456 triggers`. */
  summary: string;
  /** The word of `--fail-on` by which it fails the check. */
  failsOn?: 'vacuous' | 'inconclusive';
  /** For a bound on a share: its confidence interval, as in the text report. */
  confidence?: string;
  /** `0` where no row bears an obligation. See Property.marks. */
  verdicts: Band;
  scope?: Band;
  /** One for each of Property.predicates. */
  truths: Band[];
  /** The first few violations, by row. */
  shown: Violation[];
  /** For `per`, if asked for: the keys with the most violations, then others; 50 at most. */
  keys?: { key: string; violations: number }[];
}

export interface Violation {
  time: number;
  row: number;
  /** `run.csv:114` */
  place: string;
  key?: string;
  /** It stands for so many violations, on consecutive rows up to the time `until`. */
  count: number;
  until?: number;
  /** When its time ran out, if that is what decided it. */
  deadline?: number;
  /** The time of the later row that decided it. */
  decided?: number;
  /** The lines of the text report. */
  explanation: string[];
  /** The rows around it and around those that explain it. */
  table: Table;
}

export interface Table {
  /** The fields that the property reads. */
  columns: string[];
  /** In order of time, with gaps. */
  rows: TableRow[];
}

export interface TableRow {
  row: number;
  line: number;
  time: number;
  /** The time as the trace would write it. */
  when: string;
  /** Null where the value is missing. */
  cells: (string | null)[];
  mark?: 'violation' | 'decider';
  /** Rows are left out just before it. */
  gap?: true;
}
