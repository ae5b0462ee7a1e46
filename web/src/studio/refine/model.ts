// The members of `vigil refine --format json` that the page shows; see docs/refine.md.

export interface Refinement {
  parameters: Refined[];
  suggestions: Suggestion[];
}

export interface Refined {
  name: string;
  unit: string;
  outcome: 'mends' | 'tightens' | 'tight' | 'any' | 'vacuous' | 'none';
  summary: string;
  /** What a time bound measures. */
  meaning: string | null;
  /** Digits that hold. */
  value: string | null;
  ranges: Range[];
  forced_by: Forced | null;
}

export interface Range {
  /** Null where it has no end. */
  from: Edge | null;
  to: Edge | null;
  holds: boolean;
  /** Otherwise only some of its values were tried. */
  proved: boolean;
  vacuous: boolean;
  words: string;
}

export interface Edge {
  value: number;
  digits: string;
  closed: boolean;
}

export interface Place {
  /** The trace's name. */
  trace: string;
  row: number;
  line: number;
  time: string | number | null;
  values: Record<string, string>;
}

export interface Forced extends Place {
  key: string | null;
  decider: Place | null;
}

export interface Suggestion {
  property: string;
  /** A sentence; or for a ParTraP property, a claim. */
  text: string;
  /** The property's declaration as it is written, and as it would be. */
  entry: string;
  new_entry: string;
  kind: 'weaker' | 'stronger';
  why: string;
}
