// Explains a time bound with a small picture of the time that it admits.
import { el } from '../core/dom';

/** `words` are those of a bound, such as `within` and `5s`. Null for any other part. */
export function timeline(words: string[], clock: string): HTMLElement | null {
  const [kind, first, , second] = words;
  const shapes: Record<string, { spans: [boolean, string][]; says: string } | undefined> = {
    within: {
      spans: [
        [true, '0'],
        [false, first],
      ],
      says: `Only rows at most ${first} away count, as with a deadline.`,
    },
    after: {
      spans: [
        [false, '0'],
        [true, first],
      ],
      says: `Only rows at least ${first} away count. This is a wait, not a deadline.`,
    },
    between: {
      spans: [
        [false, '0'],
        [true, first],
        [false, second],
      ],
      says: `Only rows from ${first} to ${second} away count, both ends included.`,
    },
  };
  const shape = shapes[kind];
  if (!shape) return null;
  const spans = shape.spans.map(([counts, start]) =>
    el('div', counts ? 'st-counts' : '', el('i', '', counts ? 'counts' : 'ignored'), start),
  );
  return el(
    'div',
    'st-stack',
    el('div', { className: 'st-timeline', ariaHidden: 'true' }, ...spans),
    el('p', 'st-help', `${shape.says} ${clock} Unsure? Guess, then Refine.`),
  );
}
