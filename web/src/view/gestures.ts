// What the mouse, fingers and keys do on a property's plots.
import { sliceAt } from './columns';
import { clamp } from './numbers';
import type { Timeline } from './timeline';

export interface GestureEvents {
  /** A click, a tap or Enter, at the cursor. `reach` is how far off in time the aim may be. */
  pick(reach: number): void;
  /** A key has moved the cursor. */
  announce(): void;
}

/** A press that moves fewer pixels than this is a click. */
const SLOP = 5;

export function listenForGestures(area: HTMLElement, line: Timeline, events: GestureEvents): void {
  listenToPointers(area, line, events);
  area.addEventListener('dblclick', () => line.zoomTo(null));
  area.addEventListener('wheel', (event) => onWheel(area, line, event), { passive: false });
  area.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !onKey(line, events, event)) return;
    event.preventDefault();
    events.announce();
  });
}

function fractionAt(area: HTMLElement, x: number): number {
  const { left, width } = area.getBoundingClientRect();
  return clamp((x - left) / width, 0, 1);
}

function listenToPointers(area: HTMLElement, line: Timeline, events: GestureEvents): void {
  const pressed = new Map<number, number>();
  let start = 0;
  let moved = false;
  const timeAt = (x: number) => line.timeAt(fractionAt(area, x));

  area.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    area.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event.clientX);
    start = event.clientX;
    moved = pressed.size > 1;
  });
  area.addEventListener('pointermove', ({ pointerId, pointerType, clientX: x, shiftKey }) => {
    const last = pressed.get(pointerId);
    if (last === undefined) return line.point(timeAt(x));
    moved ||= Math.abs(x - start) >= SLOP;
    if (!moved) return;
    pressed.set(pointerId, x);
    const other = [...pressed].find(([id]) => id !== pointerId)?.[1];
    if (other !== undefined) {
      const apart = (from: number) => Math.max(20, Math.abs(from - other));
      line.zoomBy(apart(x) / apart(last), timeAt(other));
    } else if (pointerType !== 'touch' && !shiftKey) {
      line.setBrush([timeAt(Math.min(start, x)), timeAt(Math.max(start, x))]);
    } else if (line.window) {
      line.pan((last - x) / area.clientWidth);
    } else {
      line.point(timeAt(x));
    }
  });
  area.addEventListener('pointerup', (event) => {
    if (!pressed.delete(event.pointerId)) return;
    const brush = line.brush;
    line.setBrush(null);
    if (brush && Math.abs(event.clientX - start) >= SLOP) line.zoomTo(brush);
    if (moved) return;
    line.point(timeAt(event.clientX));
    events.pick(((line.range[1] - line.range[0]) * 2 * SLOP) / area.clientWidth);
  });
  area.addEventListener('pointercancel', (event) => {
    pressed.delete(event.pointerId);
    line.setBrush(null);
  });
  area.addEventListener('pointerleave', (event) => {
    if (event.pointerType === 'mouse' && document.activeElement !== area) line.point(null);
  });
}

/** The plain wheel is left to scroll the page. A pinch on a touchpad comes with Ctrl. */
function onWheel(area: HTMLElement, line: Timeline, event: WheelEvent): void {
  if (event.ctrlKey || event.metaKey) {
    const around = line.timeAt(fractionAt(area, event.clientX));
    line.zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 100), around);
  } else if (line.window && Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
    line.pan(event.deltaX / area.clientWidth);
  } else {
    return;
  }
  event.preventDefault();
}

function onKey(line: Timeline, events: GestureEvents, { key, shiftKey }: KeyboardEvent): boolean {
  const step = (by: number) => {
    if (shiftKey) line.pan(by / 5);
    else if (line.slice !== null) line.pointAtSlice(line.slice + by);
    else line.pointAtSlice(sliceAt(line.trace.slices, line.timeAt(0.5)));
  };
  const actions: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Home: () => line.pointAtSlice(0),
    End: () => line.pointAtSlice(Infinity),
    '+': () => line.zoomBy(2),
    '=': () => line.zoomBy(2),
    '-': () => line.zoomBy(0.5),
    '0': () => line.zoomTo(null),
    Enter: () => events.pick(0),
  };
  actions[key]?.();
  return key in actions;
}
