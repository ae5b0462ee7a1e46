// What every track needs in order to draw itself.
import type { Tick } from './clock';
import type { Grid } from './columns';

const COLOURS = [
  ...['surface', 'sunken', 'line', 'grid', 'muted', 'signal', 'scope', 'accent', 'on-accent'],
  ...['good', 'good-soft', 'bad', 'bad-soft', 'wait', 'wait-soft'],
] as const;

export type Palette = Record<(typeof COLOURS)[number] | 'font', string>;

export interface Scene {
  /** With one column for each pixel of CSS. */
  grid: Grid;
  /** The pixels to the left of the plots, for their vertical axes. */
  gutter: number;
  ticks: (Tick & { fraction: number })[];
  palette: Palette;
}

/** A canvas cannot use the style's variables, so it is given their values. */
export function paletteOf(style: CSSStyleDeclaration): Palette {
  const entry = (name: string) => [name, style.getPropertyValue(`--${name}`).trim()];
  return Object.fromEntries([...COLOURS, 'font'].map(entry)) as Palette;
}

/** The colours of the style are all `#rgb` or `#rrggbb`. */
export function faded(colour: string, opacity: number): string {
  const full = colour.length === 4 ? colour.replace(/\w/g, '$&$&') : colour;
  return full + (256 + Math.round(255 * opacity)).toString(16).slice(1);
}
