// Times in words, and the ticks of the time axis. Dates are in UTC, whoever reads the page.
import type { Clock } from '../model';
import { clamp, decimal, placesFor, roundStep } from './numbers';
import type { Range } from './options';

export interface Tick {
  time: number;
  label: string;
  /** The date, on the first tick of each day. */
  detail?: string;
}

const DAY = 86400;
const MONTH = 30.4 * DAY;
const STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800].concat(
  [1, 2, 3, 6, 12, 24, 48, 168, 336].map((hours) => 3600 * hours),
);

function isCalendar(clock: Clock): boolean {
  return clock.kind === 'date' || clock.kind === 'timeOfDay';
}

const PER_SECOND: Partial<Record<string, number>> = { s: 1, ms: 1e3, us: 1e6, ns: 1e9 };

/** For numbers that are dates between 2000 and 2100: how many make a second. */
function epochScale({ kind, unit, origin }: Clock): number | undefined {
  const scale = kind === 'number' ? PER_SECOND[unit ?? ''] : undefined;
  return scale && origin >= 946684800 * scale && origin < 4102444800 * scale ? scale : undefined;
}

/** The seconds are split first, so that a fraction keeps its digits beside an epoch. */
function civil(clock: Clock, time: number): { date: string; time: string } {
  const base = Math.floor(clock.origin);
  const places = clamp(14 - Math.ceil(Math.log10(Math.abs(time) + 1)), 0, 6);
  const rest = Number((clock.origin - base + time).toFixed(places));
  const moment = new Date((base + Math.floor(rest)) * 1000);
  if (Number.isNaN(moment.getTime())) return { date: '', time: String(base + rest) };
  const [date, hours] = moment.toISOString().split('T');
  return { date, time: hours.slice(0, 8) + decimal(rest - Math.floor(rest), places).slice(1) };
}

function plain(clock: Clock, time: number): string {
  const sum = clock.origin + time;
  const isExact = Number.isSafeInteger(time) && /^-?\d+$/.test(clock.digits ?? '');
  if (isExact) return String(BigInt(clock.digits ?? 0) + BigInt(time));
  if (Math.abs(sum) > Number.MAX_SAFE_INTEGER && clock.origin !== 0) return `start + ${time}`;
  return String(Number.isInteger(sum) ? sum : Number(sum.toPrecision(sum < 1e9 ? 15 : 16)));
}

function grouped(digits: string): string {
  return digits.replace(/^-?\d{5,}/, (whole) => BigInt(whole).toLocaleString('en-US'));
}

/** `112`, `1.5 s` or `2024-03-01 12:00:05.25`. */
export function timeText(clock: Clock, time: number): string {
  if (!isCalendar(clock)) return plain(clock, time) + (clock.unit ? ` ${clock.unit}` : '');
  const parts = civil(clock, time);
  return clock.kind === 'date' ? `${parts.date} ${parts.time}` : parts.time;
}

/** `row 112`, `time 1.5 s`, or a date. */
export function timePhrase(clock: Clock, time: number): string {
  const word = clock.kind === 'rows' ? 'row ' : clock.kind === 'number' ? 'time ' : '';
  return word + timeText(clock, time);
}

/** Its ends are rounded to a thousandth of its length. */
export function rangeText(clock: Clock, [from, to]: Range): string {
  const places =
    clock.kind === 'rows' || /^-?\d+$/.test(clock.digits ?? '') ? 0 : placesFor((to - from) / 1000);
  const [first, last] = [from, to].map((time) => timeText(clock, Number(time.toFixed(places))));
  const sameDay = clock.kind === 'date' && first.slice(0, 11) === last.slice(0, 11);
  return `${first} to ${sameDay ? last.slice(11) : last}`;
}

/** Epoch numbers are too long for ticks, so they get dates, down to microseconds. */
function datedAxis(clock: Clock, [from, to]: Range): { dates: Clock; scale: number } | undefined {
  const scale = epochScale(clock);
  if (!scale || (to - from) / scale < 1e-4) return undefined;
  return { dates: { label: clock.label, kind: 'date', origin: clock.origin / scale }, scale };
}

export function axisTitle(clock: Clock, range: Range): string {
  if (datedAxis(clock, range)) return `${clock.label} (UTC)`;
  const unit = clock.kind === 'date' ? 'UTC' : clock.unit;
  return unit && !clock.label.endsWith(`_${unit}`) ? `${clock.label} (${unit})` : clock.label;
}

/** The times in a range at which `origin + time` is a multiple of `step`. */
function multiples(origin: number, [from, to]: Range, step: number): number[] {
  const shift = step < 1 ? (origin % 1) % step : origin % step;
  const first = Math.ceil((from + shift) / step);
  const length = clamp(Math.floor((to + shift) / step) - first + 1, 0, 100);
  return Array.from({ length }, (_, i) => Number(((first + i) * step - shift).toPrecision(15)));
}

function originModulo({ origin, digits = '' }: Clock, step: number): number {
  const isWhole = Number.isInteger(step) && /^-?\d+$/.test(digits);
  return isWhole ? Number(BigInt(digits) % BigInt(step)) : origin;
}

function monthTicks(clock: Clock, range: Range, least: number): Tick[] {
  const step = [1, 2, 3, 6].find((months) => months >= least) ?? 12 * roundStep(least / 12);
  const [from, to] = range.map((time) => {
    const date = new Date((clock.origin + time) * 1000);
    return 12 * date.getUTCFullYear() + date.getUTCMonth();
  });
  return multiples(0, [from, to], step)
    .map((month) => new Date(0).setUTCFullYear(0, month) / 1000 - clock.origin)
    .filter((time) => time >= range[0])
    .map((time) => ({ time, label: civil(clock, time).date.slice(0, step < 12 ? -3 : -6) }));
}

function calendarTicks(clock: Clock, range: Range, least: number): Tick[] {
  const step = least < 1 ? roundStep(Math.max(least, 1e-6)) : STEPS.find((s) => s >= least);
  if (!step && clock.kind === 'date') return monthTicks(clock, range, least / MONTH);
  let day = '';
  return multiples(clock.origin, range, step ?? DAY * roundStep(least / DAY)).map((time) => {
    const parts = civil(clock, time);
    const label = step && step < 60 ? parts.time : parts.time.slice(0, 5);
    if (clock.kind !== 'date') return { time, label };
    if (step && step >= DAY) return { time, label: parts.date };
    return { time, label, detail: day === (day = parts.date) ? undefined : day };
  });
}

/** Round times in a range, as many as have room for their labels in `width` pixels. */
export function ticksOf(clock: Clock, range: Range, width: number): Tick[] {
  const dated = datedAxis(clock, range);
  if (dated) {
    const { dates, scale } = dated;
    const ticks = ticksOf(dates, [range[0] / scale, range[1] / scale], width);
    return ticks.map((tick) => ({ ...tick, time: tick.time * scale }));
  }
  for (let room = 56; ; room *= 1.4) {
    const least = ((range[1] - range[0]) * room) / Math.max(width, 1);
    const step = roundStep(clock.kind === 'rows' ? Math.max(least, 1) : least);
    const ticks: Tick[] = isCalendar(clock)
      ? calendarTicks(clock, range, least)
      : multiples(originModulo(clock, step), range, step).map((time) => ({
          time,
          label: grouped(plain(clock, time)),
        }));
    if (ticks.length < 2) return ticks;
    const apart = (width * (ticks[1].time - ticks[0].time)) / (range[1] - range[0]);
    if (ticks.every(({ label }) => 7 * label.length + 20 <= apart)) return ticks;
  }
}
