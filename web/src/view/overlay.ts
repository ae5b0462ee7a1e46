// What is drawn across all of a property's plots: the cursor, the brush, and one violation with
// its deadline. Beneath is the time axis.
import type { Clock, Violation } from '../model';
import { axisTitle, timePhrase, timeText } from './clock';
import { el, percent, setText, withAttributes } from './dom';
import { clamp } from './numbers';
import type { Scene } from './scene';
import type { Timeline } from './timeline';

export class Overlay {
  private readonly span = el('div', 'vg-span');
  private readonly start = el('div', 'vg-mark');
  private readonly endLabel = el('span');
  private readonly end = el('div', 'vg-mark vg-deadline', this.endLabel);
  private readonly brush = el('div', 'vg-brush');
  private readonly cursorLabel = el('span');
  private readonly cursor = el('div', 'vg-cursor', this.cursorLabel);
  readonly element = el('div', 'vg-overlay', this.brush, this.cursor);
  /** Lies behind the plots, so that it covers no spike. */
  readonly ground = el('div', 'vg-ground', this.span, this.start, this.end);

  constructor(private readonly line: Timeline) {
    withAttributes(this.element, {
      role: 'application',
      tabindex: '0',
      'aria-description': 'Arrows move the cursor, plus and minus zoom, and 0 shows all.',
    });
    for (const part of [this.span, this.start, this.end, this.brush, this.cursor])
      part.hidden = true;
  }

  showViolation(violation: Violation | undefined): void {
    const from = violation?.time;
    const to = violation?.deadline ?? violation?.decided;
    this.placeLine(this.start, from);
    this.placeLine(this.end, to);
    this.placeSpan(this.span, from, to);
    if (to === undefined) return;
    const word = violation?.deadline === undefined ? 'decided' : 'deadline';
    const { clock } = this.line.trace;
    setText(this.endLabel, `${word} ${timeText(clock, to).replace(/^\S+-\d\d /, '')}`);
  }

  showCursor(): void {
    const { cursor, brush, trace } = this.line;
    this.placeSpan(this.brush, brush?.[0], brush?.[1]);
    this.placeLine(this.cursor, brush ? undefined : (cursor ?? undefined));
    if (this.line.slice === null) return;
    setText(this.cursorLabel, timePhrase(trace.clock, trace.slices.from[this.line.slice]));
  }

  private placeLine(mark: HTMLElement, time: number | undefined): void {
    const fraction = this.line.fractionOf(time ?? NaN);
    mark.hidden = !(fraction >= 0 && fraction <= 1);
    mark.style.left = percent(fraction);
    // Its label slides along it, and so never leaves the plot.
    mark.style.setProperty('--at', percent(fraction));
  }

  private placeSpan(span: HTMLElement, from: number | undefined, to: number | undefined): void {
    const [left, right] = [from, to].map((time) => clamp(this.line.fractionOf(time ?? NaN), 0, 1));
    span.hidden = !(right > left);
    span.style.left = percent(left);
    span.style.width = percent(right - left);
  }
}

export function drawAxis(axis: HTMLElement, { ticks, grid }: Scene, clock: Clock): void {
  const title = axisTitle(clock, grid.range);
  // A date that would run into the title joins it.
  const isCrowded = (fraction: number) => (1 - fraction) * grid.columns < 7.5 * title.length + 40;
  const crowded = ticks.find(({ fraction, detail }) => detail && isCrowded(fraction));
  const labels = ticks.flatMap(({ fraction, label, detail: date }) => {
    const detail = isCrowded(fraction) ? undefined : date;
    // One that would stick out on the right is left out.
    if ((1 - fraction) * grid.columns + 10 < 3.5 * (detail ?? label).length) return [];
    const tick = el('span', 'vg-tick', label, ...(detail ? [el('br'), detail] : []));
    tick.style.left = percent(fraction);
    return tick;
  });
  const caption = crowded ? `${crowded.detail} · ${title}` : title;
  axis.replaceChildren(...labels, el('span', 'vg-axis-title', caption));
}
