// The values that a slider runs over.
import type { Page } from '../../model';
import type { Parameter } from '../api';

export interface Scale {
  min: number;
  max: number;
  step: number;
  decimals: number;
}

/** The values of the signals that a threshold is compared with. */
function signalValues(page: Page | null | undefined, parameter: Parameter): number[] {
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
  return signals.flatMap(({ min, max }) => min.concat(max ?? [])).filter((value) => value !== null);
}

/** It has room on both sides of `value` and of `marks`, and forty steps or more unless they are whole. */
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
  const signal = signalValues(page, parameter);
  const known = [value, ...marks, ...(signal.length ? signal : [0, 2 * value || 10])];
  const [least, most] = [Math.min, Math.max].map((pick) => known.reduce((a, b) => pick(a, b)));
  const width = most - least || Math.abs(most) || 1;
  const whole = role === 'count' || (signal.length > 0 && known.every(Number.isInteger));
  const power = Math.max(Math.floor(Math.log10(width / 40)), whole ? 0 : -9);
  const step = 10 ** power;
  // The start of an interval is no longer a parameter at 0, and its slider would go.
  const floor = role === 'time bound' && /^(between|after)|[[(]/.test(parameter.context) ? step : 0;
  const low = Math.floor((least - width / 10) / step) * step;
  const signed = least < 0 || (role === 'threshold' && whole);
  const min = signed ? low : Math.max(low, Math.min(floor, value));
  const max = Math.ceil((most + width / 10) / step) * step;
  const decimals = Math.max(0, -power);
  const tidy = (number: number) => Number(number.toFixed(decimals));
  return { min: tidy(min), max: tidy(max), step: tidy(step), decimals };
}

export function digitsOn(scale: Scale, value: number): string {
  const digits = value.toFixed(scale.decimals);
  return scale.decimals ? digits.replace(/\.?0+$/, '') : digits;
}
