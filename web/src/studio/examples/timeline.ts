// A short trace: a column for each row, and a lane for each field and condition.
import type { Example } from '../api';
import { el } from '../core/dom';

function truth(on: boolean): HTMLElement {
  return el('td', '', el('span', on ? 'st-high' : 'st-low', String(on)));
}

function value(json: string | null): HTMLElement {
  if (json === 'true' || json === 'false') return truth(json === 'true');
  if (json === null) return el('td', { className: 'st-missing', ariaLabel: 'no value' }, '–');
  return el('td', '', el('span', 'st-value', json));
}

const CELLS = {
  condition: truth,
  scope: (on: boolean) => el('td', '', on && el('span', 'st-inside', 'inside')),
  violation: (on: boolean) => el('td', '', on && el('span', 'st-failed', '✗ here')),
};

export function timeline(example: Example, label: string): HTMLElement {
  const { clock, unit, times, fields, lanes } = example;
  const blamed = lanes.find(({ kind }) => kind === 'violation')?.on ?? [];
  const lane = (name: string, cells: HTMLElement[]) => {
    cells.forEach((cell, row) => cell.classList.toggle('st-blamed', blamed.at(row) === true));
    return el('tr', '', el('th', { scope: 'row', title: name }, name), ...cells);
  };
  const ticks = times.map((time) => el('th', { scope: 'col' }, unit ? `${time} ${unit}` : time));
  // A condition that is a field by itself, or an event's name, can be read off that field's lane.
  const isPlain = (label: string) =>
    fields.some(({ name, cells }) => name === label || cells.includes(label));
  const added = lanes.filter(({ kind, label }) => kind !== 'condition' || !isPlain(label));
  const table = el(
    'table',
    '',
    el('thead', '', lane(clock, ticks)),
    el(
      'tbody',
      '',
      ...fields.map(({ name, cells }) => lane(name, cells.map(value))),
      ...added.map(({ kind, label, on }) => lane(label, on.map(CELLS[kind]))),
    ),
  );
  // It may scroll, which a keyboard can do only to what has the focus.
  return el('div', { className: 'st-rows', role: 'group', ariaLabel: label, tabIndex: 0 }, table);
}
