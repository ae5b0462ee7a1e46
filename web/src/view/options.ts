// How a page and its view talk. Traces, properties and predicates are indexes into the Page, and
// times are as in a TraceView.
import type { Page, Predicate } from '../model';

export type Range = [from: number, to: number];

export interface ThresholdMove {
  property: number;
  predicate: number;
  /** As it was when the move began. */
  from: Predicate;
  /** Rounded to the digits that a pixel can tell apart. */
  value: number;
  /** `value` in decimal, with no exponent. */
  digits: string;
  /** A drag ends with one move that is done. Each press of a key is done. */
  done: boolean;
}

export interface ViewOptions {
  /** Whether to begin with the name of the specification and the verdict of the whole. */
  heading?: boolean;
  /** The user has zoomed or panned, and paused. Null is the whole trace. */
  onZoom?: (trace: number, window: Range | null) => void;
  /** With this, thresholds that are a literal or a const can be moved. */
  onThreshold?: (move: ThresholdMove) => void;
  /** The user has picked a row, on a plot or by its violation. */
  onRow?: (trace: number, row: number) => void;
  /** The user has turned to another trace, which is then shown whole. */
  onTrace?: (trace: number) => void;
  /** With this, a key can be picked from those with most violations. Null is all keys. */
  onKey?: (key: string | null) => void;
}

export interface View {
  /** Draws another page, keeping the trace, the zoom, the selection, the focus and any drag. */
  update(page: Page): void;
  /** Turns to a trace. Like `zoom`, it calls no callback. */
  showTrace(trace: number): void;
  zoom(window: Range | null): void;
  /** Scrolls to a property. */
  showProperty(property: number): void;
  destroy(): void;
}
