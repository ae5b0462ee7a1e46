// A predicate's signal, drawn by uPlot. Its horizontal scale counts columns, and it has two series
// for each signal: the top and the bottom of the envelope.
import 'uplot/dist/uPlot.min.css';
import uPlot from 'uplot';
import { type Signal, YES } from '../model';
import { type Envelope, envelopeOf, runsOf } from './columns';
import { el } from './dom';
import { clamp, roundStep, tickLabels } from './numbers';
import type { Range } from './options';
import { faded, type Palette, type Scene } from './scene';

export interface PlotData {
  signal: Signal;
  against?: Signal;
  threshold?: number;
  /** The flags of each column. */
  truth: Uint8Array;
  scope?: Uint8Array;
  /** Whether the signals have only whole numbers. */
  isWhole: boolean;
  /** Keeps the vertical scale as it is. */
  frozen: boolean;
}

const HEIGHT = 120;
const MARGIN = 6;

/** With room above and below. Values near the end of the doubles are drawn at 1e300. */
function rangeOf(envelopes: Envelope[], threshold: number | undefined): Range {
  let [least, most] = [threshold ?? Infinity, threshold ?? -Infinity];
  for (const { low, high } of envelopes) {
    for (const value of low) least = Math.min(least, value ?? least);
    for (const value of high) most = Math.max(most, value ?? most);
  }
  if (least > most) return [0, 1];
  [least, most] = [clamp(least, -1e300, 1e300), clamp(most, -1e300, 1e300)];
  const size = Math.max(-least, most, 1e-290);
  const flat = most - least < size * 1e-11;
  const room = flat ? (size > 1e-290 ? size / 10 : 1) : (most - least) / 10;
  return [least - room, most + room];
}

/** The columns of pieces that are too short to show as a line. */
function loneColumns(plot: uPlot, series: number): number[] {
  const runs = runsOf<unknown>(plot.data[series], (value) => value !== null);
  return runs
    .filter(({ length }) => length < 3)
    .flatMap((run) => [run.start, run.start + run.length - 1]);
}

export class Plot {
  readonly element = el('div', 'vg-plot');
  range: Range = [0, 1];
  private chart?: uPlot;
  private drawn?: { scene: Scene; data: PlotData };
  /** uPlot finds ticks for moderate numbers only, so it gets values divided by this. */
  private unit = 1;
  private style = '';

  constructor() {
    this.element.style.height = `${HEIGHT}px`;
  }

  /** From the top of the element. */
  pixelOf(value: number): number {
    const [least, most] = this.range;
    return MARGIN + ((most - value) / (most - least)) * (HEIGHT - 2 * MARGIN);
  }

  get valuePerPixel(): number {
    return (this.range[1] - this.range[0]) / (HEIGHT - 2 * MARGIN);
  }

  draw(scene: Scene, data: PlotData): void {
    this.drawn = { scene, data };
    const { grid, gutter, palette } = scene;
    const signals = data.against ? [data.signal, data.against] : [data.signal];
    const envelopes = signals.map((signal) => envelopeOf(grid, signal));
    if (!data.frozen) this.range = rangeOf(envelopes, data.threshold);
    const power = Math.floor(Math.log10(this.range[1] - this.range[0]));
    this.unit = Math.abs(power) > 6 ? Number(`1e${power}`) : 1;
    const scaled = (values: (number | null)[]) =>
      values.map((value) => (value === null ? null : clamp(value, -1e300, 1e300) / this.unit));
    const columns = Array.from({ length: grid.columns }, (_, x) => x + 0.5);
    const series = envelopes.flatMap(({ high, low }) => [scaled(high), scaled(low)]);

    const style = JSON.stringify([palette, gutter, signals.length]);
    if (style !== this.style) this.release();
    this.style = style;
    const size = { width: gutter + grid.columns, height: HEIGHT };
    const options = () => ({ ...size, ...this.options(palette, gutter, signals.length) });
    const chart = (this.chart ??= new uPlot(options(), [columns, ...series], this.element));
    // A batch draws at once, which printing needs.
    chart.batch(() => {
      if (chart.width !== size.width) chart.setSize(size);
      chart.setData([columns, ...series]);
      chart.redraw(true, true);
    });
  }

  release(): void {
    this.chart?.destroy();
    this.chart = undefined;
  }

  /** The steps that ticks may take. A count gets no fractions. */
  private steps(): number[] {
    const step = roundStep((20 * this.valuePerPixel) / this.unit);
    const least = this.drawn?.data.isWhole && this.unit === 1 ? Math.max(step, 1) : step;
    return [least, 10 * least];
  }

  /** The threshold's tag takes the place of those that it would touch. */
  private labels(ticks: number[]): string[] {
    const tag = this.pixelOf(this.drawn?.data.threshold ?? Infinity);
    return tickLabels(ticks).map((label, i) =>
      Math.abs(this.pixelOf(ticks[i]) - tag) < 14 ? '' : label,
    );
  }

  private options(palette: Palette, gutter: number, signals: number) {
    const columns = () => this.drawn?.scene.grid.columns ?? 1;
    const colours = [palette.signal, palette.wait].slice(0, signals);
    const edge = (stroke: string, signal: number): uPlot.Series => ({
      stroke,
      width: 1.25,
      pxAlign: 0,
      dash: signal ? [5, 3] : undefined,
      points: { show: false, filter: loneColumns, size: 4, width: 0, fill: stroke },
    });
    const grid = { stroke: palette.grid, width: 1 };
    return {
      padding: [MARGIN, 0, MARGIN, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => [0, columns()] },
        y: { range: () => [this.range[0] / this.unit, this.range[1] / this.unit] },
      },
      series: [{}, ...colours.flatMap((colour, i) => [edge(colour, i), edge(colour, i)])],
      bands: colours.map((colour, i) => ({
        series: [2 * i + 1, 2 * i + 2],
        fill: faded(colour, 0.3),
      })),
      axes: [
        {
          size: 0,
          grid,
          ticks: { show: false },
          splits: () => this.drawn?.scene.ticks.map(({ fraction }) => fraction * columns()) ?? [],
          values: () => [],
        },
        {
          size: gutter,
          gap: 6,
          space: 20,
          incrs: () => this.steps(),
          grid,
          ticks: { show: false },
          stroke: palette.muted,
          font: `11px ${palette.font}`,
          values: (_, ticks) => this.labels(ticks.map((tick) => tick * this.unit)),
        },
      ],
      hooks: { drawAxes: [(chart) => this.paintGround(chart)] },
    } satisfies Partial<uPlot.Options>;
  }

  /** Shades the scope, and what lies between signal and threshold where the predicate is true. */
  private paintGround({ ctx: context, bbox, data: series }: uPlot): void {
    if (!this.drawn) return;
    const { data, scene } = this.drawn;
    const { grid, palette } = scene;
    context.save();
    context.translate(bbox.left, 0);
    context.scale(bbox.width / grid.columns, context.canvas.height / HEIGHT);
    context.fillStyle = faded(palette.scope, 0.1);
    for (const { start, length } of runsOf(data.scope ?? [], (flags: number) => flags & YES)) {
      context.fillRect(start, 0, length, HEIGHT);
    }

    const y = (value: number) => clamp(this.pixelOf(value), 0, HEIGHT);
    context.fillStyle = faded(palette.accent, 0.18);
    context.beginPath();
    data.truth.forEach((flags, x) => {
      const [own, against] = [series[1][x], series[3]?.[x]];
      const other = against == null ? data.threshold : against * this.unit;
      if (flags !== YES || own == null || other === undefined) return;
      context.rect(x, y(other), 1, y(own * this.unit) - y(other));
    });
    context.fill();

    context.fillStyle = palette.signal;
    for (const signal of [data.signal, data.against]) {
      paintInfinities(context, scene, signal?.above ?? [], 0, MARGIN + 2);
      paintInfinities(context, scene, signal?.below ?? [], HEIGHT, HEIGHT - MARGIN - 2);
    }
    context.restore();
  }
}

/** Arrowheads that point off the plot. */
function paintInfinities(
  context: CanvasRenderingContext2D,
  { grid: { slices, range, columns } }: Scene,
  where: number[],
  tip: number,
  base: number,
): void {
  context.beginPath();
  for (const slice of where) {
    if (slices.to[slice] < range[0] || slices.from[slice] > range[1]) continue;
    const x = Math.max(0, ((slices.from[slice] - range[0]) / (range[1] - range[0])) * columns);
    context.moveTo(x, tip);
    context.lineTo(x + 4, base);
    context.lineTo(x - 4, base);
  }
  context.fill();
}
