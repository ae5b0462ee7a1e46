// Edits a number of the text, though the last answer that located it may be a few edits old.
import type { Parameter, Span } from '../api';
import type { Answer } from '../core/studio';
import type { Edit } from './editor';

const DIGITS = /-?\s*(0x[\da-f]+|(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?)/iy;

const spansOf = (parameter: Parameter): Span[] => [parameter, ...parameter.echoes];

/** Where each of `spans` in `then` lies in `now`; null if more than those numbers has changed. */
function relocate(then: string, spans: Span[], now: string): Map<Span, Span> | null {
  const moved = new Map<Span, Span>();
  let [old, at] = [0, 0];
  for (const span of [...spans].sort((a, b) => a.from - b.from)) {
    if (!now.startsWith(then.slice(old, span.from), at)) return null;
    const from = at + span.from - old;
    const digits = then.slice(span.from, span.to);
    DIGITS.lastIndex = from;
    const found = DIGITS.exec(now)?.[0] ?? (now.startsWith(digits, from) ? digits : '');
    // A probability may have a decimal comma.
    const comma = digits.includes(',') ? /^,\d+/.exec(now.slice(from + found.length))?.[0] : '';
    at = from + found.length + (comma?.length ?? 0);
    old = span.to;
    if (!found) return null;
    moved.set(span, { from, to: at });
  }
  return now.slice(at) === then.slice(old) ? moved : null;
}

/** Those that are written in the text, unlike one that only `--set` supplies. */
export function writtenIn(answer: Answer | null): Parameter[] {
  return answer?.checked.parameters.filter(({ from, to }) => from < to) ?? [];
}

/** For each of `writtenIn(answer)`, its spans in `text`; null if the text differs in other ways. */
export function locate(answer: Answer | null, text: string): Span[][] | null {
  if (!answer) return null;
  const spans = writtenIn(answer).map(spansOf);
  const moved = relocate(answer.request.text, spans.flat(), text);
  return moved && spans.map((group) => group.map((span) => moved.get(span) ?? span));
}

/** A number, by its place in `writtenIn(answer)`. A drag keeps one, since that list may change. */
export interface Handle {
  answer: Answer | null;
  index: number;
}

/** The edits that give it these digits. None if it has them, or cannot. */
export function editsFor({ answer, index }: Handle, text: string, digits: string): Edit[] {
  if (writtenIn(answer)[index]?.isSet) return [];
  const spans = locate(answer, text)?.[index] ?? [];
  return spans
    .filter(({ from, to }) => text.slice(from, to) !== digits)
    .map(({ from, to }) => ({ from, to, insert: digits }));
}
