// A verdict as a shape and a word.
import type { PropertyView, TraceView } from '../model';
import { el, withAttributes } from './dom';

export type Outcome = PropertyView['verdict'] | 'vacuous' | 'error';

const STROKES: Record<Outcome, string> = {
  holds: 'M2.5 6.5l2.5 2.5 4.5-6',
  violated: 'M3 3l6 6M9 3l-6 6',
  inconclusive: 'M2 6h.01M6 6h.01M10 6h.01',
  vacuous: 'M6 2.5a3.5 3.5 0 1 0 .01 0',
  unknown: 'M2.5 6h7',
  error: 'M6 2v4.5M6 10v.01',
};

export function outcomeOf({ verdict, vacuous }: PropertyView): Outcome {
  return verdict === 'holds' && vacuous ? 'vacuous' : verdict;
}

export function hasFailed({ error, properties }: TraceView): boolean {
  const fails = ({ verdict, failsOn }: PropertyView) => verdict === 'violated' || failsOn;
  return error !== undefined || properties.some(fails);
}

export function badge(outcome: Outcome, text: string = outcome): HTMLElement {
  const shape = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const icon = withAttributes(shape('svg'), { viewBox: '0 0 12 12', 'aria-hidden': 'true' });
  icon.append(withAttributes(shape('path'), { d: STROKES[outcome] }));
  return el('span', `vg-badge vg-${outcome}`, icon, text);
}
