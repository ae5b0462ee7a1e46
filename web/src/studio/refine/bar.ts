// Which values of a number hold: a bar on the slider's scale, and the same in words.
import { el } from '../core/dom';
import type { Range } from './model';
import type { Scale } from './scale';

const toneOf = ({ holds, vacuous }: Range) => (vacuous ? 'st-wait' : holds ? 'st-good' : 'st-bad');
const markOf = ({ holds, vacuous }: Range) => (vacuous ? '○' : holds ? '✓' : '✗');
const wordOf = ({ holds, vacuous }: Range) =>
  vacuous ? 'never triggered' : holds ? 'holds' : 'violated';

export function edgesOf(ranges: Range[]): number[] {
  return ranges.flatMap(({ from, to }) => [from?.value ?? [], to?.value ?? []].flat());
}

function contains({ from, to }: Range, value: number): boolean {
  const above = !from || from.value < value || (from.closed && from.value === value);
  return above && (!to || value < to.value || (to.closed && to.value === value));
}

function at(element: HTMLElement, percent: number): HTMLElement {
  element.style.left = `${percent}%`;
  return element;
}

export function bar(ranges: Range[], scale: Scale, now: number, unit: string): HTMLElement {
  const percent = (value: number) =>
    Math.min(100, Math.max(0, (100 * (value - scale.min)) / (scale.max - scale.min)));
  const stretches = ranges.map((range) => {
    const [from, to] = [range.from?.value ?? -Infinity, range.to?.value ?? Infinity].map(percent);
    // The words must fit, and keep clear of the line of the present value.
    const words = `${markOf(range)} ${wordOf(range)}`;
    const end = percent(now) > from ? Math.min(to, percent(now)) : to;
    const label = end - from > 2.6 * words.length ? words : to - from > 5 && markOf(range);
    const stretch = at(el('div', toneOf(range), label), from);
    stretch.classList.toggle('st-sampled', !range.proved);
    stretch.style.width = `${to - from}%`;
    return stretch;
  });
  // An edge too near the last has no label; the list has them all.
  let last = -Infinity;
  const labels = ranges.slice(1).flatMap(({ from }) => {
    if (!from || percent(from.value) - last < 18) return [];
    last = percent(from.value);
    return at(el('span', '', `${Number(from.value.toPrecision(6))} ${unit}`), last);
  });
  return el(
    'div',
    { className: 'st-bar', ariaHidden: 'true' },
    el('div', 'st-stretches', ...stretches, at(el('b'), percent(now))),
    el('div', 'st-edges', ...labels),
  );
}

export function rangeList(ranges: Range[], now: number): HTMLElement {
  const items = ranges.map((range) =>
    el(
      'li',
      '',
      el('strong', toneOf(range), `${markOf(range)} ${wordOf(range)}`),
      ` ${range.words}`,
      !range.proved && el('span', 'st-help', ' (only sampled: not every value was tried)'),
      contains(range, now) && ' ',
      contains(range, now) && el('span', 'st-now', 'present value'),
    ),
  );
  return el('ul', { className: 'st-ranges', ariaLabel: 'Ranges' }, ...items);
}
