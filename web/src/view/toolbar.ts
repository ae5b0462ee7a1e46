// The bar that stays in sight: which trace this is, the rows under the cursor, and the zoom.
import type { Page } from '../model';
import { rangeText } from './clock';
import { sliceAt } from './columns';
import { button, changeDetector, el, percent, setText, withAttributes } from './dom';
import { counted } from './numbers';
import type { Timeline } from './timeline';

/** With so few in sight, each is several pixels wide, and would be taken for a row. */
const FEW_SLICES = 300;

export class Toolbar {
  private readonly picker = withAttributes(el('select'), { 'aria-label': 'Trace' });
  private readonly path = el('strong', 'vg-path');
  private readonly size = el('span');
  private readonly under = el('span', 'vg-under');
  private readonly facts = el('span', 'vg-facts', this.size, this.under);
  private readonly range = el('span', 'vg-range');
  private readonly thumb = el('div');
  private readonly zoom = withAttributes(el('div', 'vg-zoom'), {
    role: 'group',
    'aria-label': 'Zoom',
  });
  readonly element = el('div', 'vg-toolbar', this.picker, this.path, this.facts, this.range);
  private readonly pathsHaveChanged = changeDetector();
  private readonly needZoom: HTMLElement[];

  constructor(
    private readonly line: Timeline,
    onTrace: (trace: number) => void,
  ) {
    const control = (text: string, label: string, act: () => void) =>
      withAttributes(button('', text, act), { 'aria-label': label, title: label });
    const closer = control('+', 'Zoom in', () => line.zoomBy(2));
    this.needZoom = [
      control('−', 'Zoom out', () => line.zoomBy(0.5)),
      control('‹', 'Earlier', () => line.pan(-0.5)),
      control('›', 'Later', () => line.pan(0.5)),
      control('Reset', 'Reset zoom', () => line.zoomTo(null)),
    ];
    this.zoom.append(closer, ...this.needZoom);
    this.element.append(this.zoom, el('div', 'vg-extent', this.thumb));
    this.picker.addEventListener('change', () => onTrace(this.picker.selectedIndex));
  }

  update({ traces }: Page, current: number): void {
    const paths = traces.map(({ path }) => path);
    if (this.pathsHaveChanged(paths)) {
      this.picker.replaceChildren(...paths.map((path) => el('option', '', path)));
    }
    this.picker.selectedIndex = current;
    this.element.hidden = !traces.length;
    this.picker.hidden = traces.length < 2;
    this.path.hidden = !this.picker.hidden;
    setText(this.path, this.line.trace.path);
    this.path.title = this.line.trace.path;
    this.zoom.hidden = this.range.hidden = !this.line.trace.slices.from.length;
    this.show();
  }

  show(): void {
    const { trace, slice, window, range, whole } = this.line;
    const { row, rows } = trace.slices;
    let under = '';
    if (slice !== null) {
      under = rows[slice] > 1 ? `${counted(rows[slice], 'row')} from row ` : 'row ';
      under = ` · cursor on ${under}${row[slice]}`;
    }
    const [first, last] = range.map((time) => sliceAt(trace.slices, time));
    const most = last - first < FEW_SLICES ? Math.max(...rows.slice(first, last + 1)) : 1;
    const coarse = most > 1 ? `, up to ${most.toLocaleString('en-US')} drawn as one` : '';
    setText(this.size, counted(trace.rows, 'row') + coarse);
    setText(this.under, under);
    setText(this.range, rangeText(trace.clock, window ?? trace.extent ?? whole));
    // A disabled button would lose the focus.
    for (const control of this.needZoom) control.setAttribute('aria-disabled', String(!window));
    this.thumb.hidden = !window;
    this.thumb.style.left = percent((range[0] - whole[0]) / (whole[1] - whole[0]));
    this.thumb.style.width = percent((range[1] - range[0]) / (whole[1] - whole[0]));
  }
}
