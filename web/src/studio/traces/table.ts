// A trace's rows, a page at a time.
import type { RowsRequest, Table } from '../api';
import { follow } from '../core/cell';
import { button, el, field, fill, option, setText } from '../core/dom';
import { latestOnly } from '../core/latest';
import { reasonOf } from '../core/notices';
import type { Studio } from '../core/studio';

function grid({ columns, rows }: Table, marked: number | null): HTMLTableElement {
  const heads = ['Row', 'Line', ...columns].map((name) => el('th', { scope: 'col' }, name));
  const lines = rows.map(({ row, line, cells }) =>
    el(
      'tr',
      row === marked ? { ariaCurrent: 'true' } : '',
      el('th', { scope: 'row' }, String(row)),
      el('td', 'st-help', String(line)),
      ...cells.map((cell) => (cell === null ? el('td', 'st-missing', '–') : el('td', '', cell))),
    ),
  );
  return el('table', '', el('thead', '', el('tr', '', ...heads)), el('tbody', '', ...lines));
}

/** Leads from a row that was picked on the plots to the table. */
export function rowLink({ row, traces }: Studio): HTMLElement {
  const reveal = () => row.set(row.value && { ...row.value, reveal: true });
  const link = button('', reveal, { className: 'st-link' });
  follow([row, traces], () => {
    link.hidden =
      !row.value || row.value.reveal || !traces.value.some(({ id }) => id === row.value?.trace);
    setText(link, `Show row ${row.value?.row} in the table`);
  });
  return link;
}

export function tablePanel(studio: Studio): HTMLElement {
  const size = Math.min(50, studio.session.limits.tableRows);
  const which = el('select');
  const whichField = field('Trace', which);
  const target = el('input', { type: 'number', min: '0', step: '1', required: true });
  const place = el('span', { role: 'status', className: 'st-help st-gap' });
  const fault = el('pre', { role: 'alert', className: 'st-fault' });
  const frame = el('div', { className: 'st-grid', tabIndex: 0, role: 'region', ariaLabel: 'Rows' });
  let [from, total] = [0, Infinity];
  let marked: number | null = null;
  let visible = false;

  const ask = latestOnly((request: RowsRequest, signal) => studio.client.rows(request, signal), {
    answered(table, _, overtaken) {
      if (overtaken) return;
      total = table.total;
      if (from >= total && from > 0) return turnTo(total - 1);
      const last = from + table.rows.length - 1;
      const [a, b, n] = [from, last, total].map((number) => number.toLocaleString('en'));
      setText(place, total ? `Rows ${a} to ${b} of ${n}` : 'No rows');
      setText(fault, table.error ?? '');
      earlier.setAttribute('aria-disabled', String(from === 0));
      later.setAttribute('aria-disabled', String(last + 1 >= total));
      fill(frame, grid(table, marked));
      const row = frame.querySelector<HTMLElement>('[aria-current]');
      frame.scrollTop = row ? row.offsetTop - frame.clientHeight / 2 : 0;
    },
    failed(error) {
      fill(frame);
      setText(place, '');
      setText(fault, reasonOf(error));
    },
  });

  function turnTo(row: number): void {
    from = Math.max(0, row - (row % size));
    const text = studio.declaring;
    if (visible && which.value) ask({ trace: which.value, from, count: size, text });
  }

  const earlier = button('Earlier', () => turnTo(from - size));
  const later = button('Later', () => from + size < total && turnTo(from + size));
  const jump = el('form', 'st-row', field('Go to row', target), el('button', '', 'Go'));
  jump.onsubmit = (event) => {
    event.preventDefault();
    turnTo((marked = target.valueAsNumber));
  };
  const restart = () => {
    marked = null;
    turnTo(0);
  };
  which.onchange = restart;

  follow([studio.traces], () => {
    const [traces, chosen] = [studio.traces.value, which.value];
    fill(which, ...traces.map(({ id, name }) => option(id, name)));
    whichField.hidden = traces.length < 2;
    if (!traces.some(({ id }) => id === chosen)) return restart();
    which.value = chosen;
    turnTo(from);
  });
  studio.row.watch((picked) => {
    if (!picked) return;
    which.value = picked.trace;
    turnTo((marked = picked.row));
  });

  const bar = el('div', 'st-row', whichField, jump, place, earlier, later);
  const panel = el('div', 'st-card st-pad st-stack st-table', bar, fault, frame);
  // Rows are fetched only while the table is shown.
  new ResizeObserver(() => {
    const was = visible;
    visible = panel.offsetWidth > 0;
    if (visible && !was) turnTo(from);
  }).observe(panel);
  return panel;
}
