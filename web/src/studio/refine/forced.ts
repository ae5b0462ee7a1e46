// The row that forces a boundary.
import { baseName, button, el } from '../core/dom';
import type { Studio } from '../core/studio';
import type { Forced, Place } from './model';

function place(studio: Studio, { trace, row, line, time, values }: Place): (Node | string)[] {
  const where = `${baseName(trace)}:${line}`;
  // Of traces that share a name, there is no telling which is meant.
  const named = studio.ticked.filter(({ name }) => name === trace);
  const show = () => studio.row.set({ trace: named[0].id, row, reveal: true });
  const facts = Object.entries(values).map(([name, value]) => `${name} = ${value}`);
  if (time !== null) facts.unshift(`time ${time}`);
  return [
    named.length === 1 ? button(where, show, { className: 'st-link', title: 'Show row' }) : where,
    facts.length ? ` (${facts.join(', ')})` : '',
  ];
}

export function forcedBy(studio: Studio, forced: Forced): HTMLElement {
  return el(
    'p',
    'st-help',
    'The boundary is forced by ',
    ...place(studio, forced),
    forced.key !== null && ` of the key ${forced.key}`,
    ...(forced.decider ? [', and decided by ', ...place(studio, forced.decider)] : []),
    '.',
  );
}
