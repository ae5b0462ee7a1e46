// The line of a threshold on a plot. In the studio it is a slider.
import type { Predicate } from '../model';
import { el, setText, withAttributes } from './dom';
import { clamp, decimal, placesFor, roundStep } from './numbers';
import type { ThresholdMove } from './options';
import type { Plot } from './plot';

export type OnMove = (move: Omit<ThresholdMove, 'property' | 'predicate'>) => void;

const KEY_STEPS: Record<string, number | undefined> = {
  ...{ ArrowUp: 1, ArrowRight: 1, PageUp: 10 },
  ...{ ArrowDown: -1, ArrowLeft: -1, PageDown: -10 },
};
const OPERATORS: Record<string, string | undefined> = { '<=': '≤', '>=': '≥', '!=': '≠' };
/** How long a moved line waits for a page that agrees with it, before it goes back. */
const PATIENCE_MS = 2000;

export class ThresholdLine {
  private readonly tag = el('span', 'vg-threshold-tag');
  readonly element = el('div', 'vg-threshold', this.tag);
  private predicate?: Predicate;
  private isWhole = () => false;
  private drag?: { from: Predicate; y: number; value: number; moved: boolean };
  /** Where the user has put it, while the page still has another value. */
  private wanted?: number;
  private timer?: number;

  constructor(
    private readonly plot: Plot,
    private readonly redraw: () => void,
    private readonly onMove?: OnMove,
  ) {
    if (!onMove) return;
    this.element.addEventListener('pointerdown', (event) => this.onPress(event));
    this.element.addEventListener('pointermove', (event) => this.onDrag(event));
    this.element.addEventListener('lostpointercapture', () => this.onRelease());
    this.tag.addEventListener('keydown', (event) => this.onKey(event));
  }

  get value(): number | undefined {
    return this.wanted ?? this.predicate?.threshold?.value;
  }

  get isDragged(): boolean {
    return this.drag !== undefined;
  }

  private get isMovable(): boolean {
    const threshold = this.predicate?.threshold;
    return Boolean(this.onMove && (threshold?.span ?? threshold?.constant));
  }

  /** `isWhole` tells whether the signal has only whole numbers. */
  update(predicate: Predicate, isWhole: () => boolean): void {
    this.predicate = predicate;
    this.isWhole = isWhole;
    if (!this.drag && predicate.threshold?.value === this.wanted) this.wanted = undefined;
    this.element.hidden = !predicate.threshold;
    this.element.classList.toggle('vg-movable', this.isMovable);
    const slider = {
      role: 'slider',
      tabindex: '0',
      'aria-orientation': 'vertical',
      'aria-label': `Threshold of ${predicate.text}`,
    };
    if (this.isMovable) withAttributes(this.tag, slider);
    else
      for (const name of this.tag.getAttributeNames())
        if (name !== 'class') this.tag.removeAttribute(name);
    this.place();
  }

  place(): void {
    const { value, predicate } = this;
    if (value === undefined || !predicate) return;
    const [least, most] = this.plot.range;
    this.element.style.top = `${this.plot.pixelOf(clamp(value, least, most))}px`;
    const op = OPERATORS[predicate.op ?? ''] ?? predicate.op ?? '';
    setText(this.tag, `${op} ${value}`);
    this.tag.classList.toggle('vg-long', String(value).length > 4);
    this.tag.title = this.isMovable ? `${value}: drag it, or use the arrow keys` : String(value);
    if (!this.isMovable) return;
    withAttributes(this.tag, {
      'aria-valuenow': String(value),
      'aria-valuemin': String(Math.min(least, value)),
      'aria-valuemax': String(Math.max(most, value)),
    });
  }

  /** A power of ten that is worth about a pixel. */
  private step(): number {
    const fine = roundStep(this.plot.valuePerPixel / 3);
    const step = Number(`1e${Math.ceil(Math.log10(fine) - 1e-9)}`);
    return step < 1 && Number.isInteger(this.value) && this.isWhole() ? 1 : step;
  }

  private onPress(event: PointerEvent): void {
    const { predicate: from, value } = this;
    if (event.button !== 0 || !this.isMovable || !from || value === undefined) return;
    event.preventDefault();
    this.element.setPointerCapture(event.pointerId);
    this.tag.focus({ preventScroll: true });
    clearTimeout(this.timer);
    this.drag = { from, y: event.clientY, value, moved: false };
  }

  private onDrag(event: PointerEvent): void {
    const { drag } = this;
    if (!drag || (!drag.moved && Math.abs(event.clientY - drag.y) < 2)) return;
    const step = this.step();
    const aim = drag.value + (drag.y - event.clientY) * this.plot.valuePerPixel;
    const digits = decimal(Math.round(aim / step) * step, placesFor(step));
    if (Number(digits) === this.value) return;
    drag.moved = true;
    this.move(drag.from, digits, false);
  }

  private onRelease(): void {
    const { drag, value } = this;
    if (!drag || value === undefined) return;
    const digits = decimal(value, placesFor(this.step()));
    this.drag = undefined;
    if (drag.moved) this.move(drag.from, digits, true);
    else this.wanted = undefined;
    this.redraw();
  }

  private onKey(event: KeyboardEvent): void {
    const steps = KEY_STEPS[event.key];
    if (!steps || this.drag || !this.predicate || this.value === undefined) return;
    event.preventDefault();
    const step = this.step();
    const next = (Math.round(this.value / step) + steps * (event.shiftKey ? 10 : 1)) * step;
    this.move(this.predicate, decimal(next, placesFor(step)), true);
    this.redraw();
  }

  private move(from: Predicate, digits: string, done: boolean): void {
    const value = Number(digits);
    this.wanted = done && value === this.predicate?.threshold?.value ? undefined : value;
    this.place();
    clearTimeout(this.timer);
    if (done) {
      this.timer = window.setTimeout(() => {
        this.wanted = undefined;
        this.redraw();
      }, PATIENCE_MS);
    }
    this.onMove?.({ from, value, digits, done });
  }
}
