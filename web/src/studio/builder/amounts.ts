// The slots that are not conditions: lengths of time, counts, shares and keys.
import type { Slot, Trace } from '../api';
import { follow } from '../core/cell';
import { el, field, fill, option, textInput } from '../core/dom';
import { columnsOf } from './condition';
import type { Form, Piece, Written } from './piece';

const UNITS = ['ns', 'us', 'ms', 's', 'min', 'h', 'd'];

/** What a bare number counts on this trace, and the unit to offer first. */
export function clockOf(trace: Trace | undefined): { words: string; bare: string; unit: string } {
  if (!trace?.clock) return { words: '', bare: 'clock units', unit: '' };
  const { kind, label, unit } = trace.clock;
  if (kind === 'rows') {
    const words = 'Time counts rows; to use a column, write “time NAME;” in the text.';
    return { words, bare: 'rows', unit: '' };
  }
  const words = `Time is the column ${label}${kind === 'number' && unit ? `, in ${unit}` : ''}.`;
  return { words, bare: 'clock units', unit: kind === 'date' ? 's' : unit };
}

function amount(input: HTMLInputElement, label: string, valid: RegExp, wanted: string) {
  return ({ words, gaps }: Written, suffix = '') => {
    const given = valid.test(input.value.trim());
    if (!given) gaps.push(`${label}: give ${wanted}.`);
    words.push(given ? input.value.trim() + suffix : '…');
  };
}

const DECIMAL = /^\d+(\.\d+)?$/;

function duration({ studio }: Form, { label }: Slot): Piece {
  const [input, unit] = [textInput({ inputMode: 'decimal' }), el('select')];
  let picked: string | undefined;
  unit.oninput = () => (picked = unit.value);
  follow([studio.traces, studio.unticked], () => {
    const clock = clockOf(studio.ticked[0]);
    fill(unit, option('', clock.bare), ...UNITS.map((symbol) => option(symbol)));
    unit.value = picked ?? (UNITS.includes(clock.unit) ? clock.unit : '');
  });
  unit.setAttribute('aria-label', `Unit of ${label}`);
  const write = amount(input, label, DECIMAL, 'a number, such as 5 or 0.25');
  return {
    element: el('div', 'st-row st-wide', field(label, input), field('Unit', unit)),
    write: (into) => write(into, unit.value),
  };
}

function keys({ studio }: Form, { label }: Slot): Piece {
  const list = el('div', { className: 'st-keys', role: 'group', ariaLabel: label });
  const chosen = new Set<string>();
  let offered: string[] = [];
  follow([studio.traces, studio.unticked], () => {
    const columns = columnsOf(studio);
    offered = columns.map(({ spelling }) => spelling);
    const boxes = columns.map(({ name, spelling }) => {
      const box = el('input', { type: 'checkbox', checked: chosen.has(spelling) });
      box.oninput = () => (box.checked ? chosen.add(spelling) : chosen.delete(spelling));
      return el('label', 'st-tick', box, name);
    });
    fill(list, ...boxes);
  });
  return {
    element: list,
    write({ words, gaps }) {
      const spelt = offered.filter((spelling) => chosen.has(spelling)).join(', ');
      if (!spelt) gaps.push(`${label}: tick a column.`);
      words.push(spelt || '…');
    },
  };
}

export function amountPiece(form: Form, slot: Slot): Piece {
  if (slot.kind === 'duration') return duration(form, slot);
  if (slot.kind === 'keys') return keys(form, slot);
  const input = textInput({ inputMode: 'decimal' });
  if (slot.kind === 'count') {
    const write = amount(input, slot.label, /^\d+$/, 'a whole number');
    return { element: field(slot.label, input), write: (into) => write(into) };
  }
  const write = amount(input, slot.label, DECIMAL, 'a percentage');
  return { element: field(`${slot.label} (%)`, input), write: (into) => write(into, '%') };
}
