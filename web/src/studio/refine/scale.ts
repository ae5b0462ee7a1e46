// The values that a slider runs over.
import type { Page } from '../../model';
import type { Parameter } from '../api';

export interface Scale {
  min: number;
  max: number;
  step: number;
  decimals: number;
}

/** The least and the greatest value of the signals that a threshold is compared with. */
function signalRange(page: Page | null | undefined, parameter: Parameter): number[] {
  const signals = (page?.properties ?? [])
    .flatMap(({ predicates }) => predicates)
    .filter(({ threshold }) =>
      threshold?.span
        ? threshold.span.from < parameter.to && parameter.from < threshold.span.to
        : threshold?.constant === parameter.id,
    )
    .flatMap(
      ({ signal }) => page?.traces.flatMap((trace) => trace.signals[signal ?? -1] ?? []) ?? [],
    );
  let [least, most] = [Infinity, -Infinity];
  for (const value of signals.flatMap(({ min, max }) => min.concat(max ?? []))) {
    if (value !== null) [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  return least <= most ? [least, most] : [];
}

/** It has room on both sides of `value` and of `marks`, and a hundred steps or more if it may. */
export function scaleFor(
  parameter: Parameter,
  page: Page | null | undefined,
  marks: number[],
): Scale {
  const { role, unit, value } = parameter;
  if (role === 'probability') {
    return unit === '%'
      ? { min: 0, max: 100, step: 0.1, decimals: 1 }
      : { min: 0, max: 1, step: 0.001, decimals: 3 };
  }
  const signal = signalRange(page, parameter);
  const known = [value, ...marks, ...(signal.length ? signal : [0, 2 * value || 10])];
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const width = most - least || Math.abs(most) || 1;
  const whole = role === 'count' || (signal.length > 0 && known.every(Number.isInteger));
  const power = Math.max(Math.floor(Math.log10(width / 40)), whole ? 0 : -9);
  const step = 10 ** power;
  const low = least - width / 10;
  const signed = role === 'threshold' || role === 'number';
  const min =
    Math.floor((least >= 0 && (!signed || !whole) ? Math.max(0, low) : low) / step) * step;
  const max = Math.ceil((most + width / 10) / step) * step;
  const decimals = Math.max(0, -power);
  const tidy = (number: number) => Number(number.toFixed(decimals));
  return { min: tidy(min), max: tidy(max), step: tidy(step), decimals };
}

export function digitsOn(scale: Scale, value: number): string {
  const digits = value.toFixed(scale.decimals);
  return scale.decimals ? digits.replace(/\.?0+$/, '') : digits;
}
