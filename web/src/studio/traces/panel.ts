// The list of traces, and the ways to add one. With none, it is the page's welcome.
import type { Trace } from '../api';
import { follow } from '../core/cell';
import { button, counted, el, filePicker, fill, setText } from '../core/dom';
import type { Studio } from '../core/studio';
import { faultOf, remove, tick } from './open';
import { prometheusDialog } from './prometheus';
import { missingDeclarations } from './upkeep';

function entry(studio: Studio, trace: Trace, removed: () => void): HTMLElement {
  const box = el('input', { type: 'checkbox', checked: !studio.unticked.value.has(trace.id) });
  box.onchange = () => tick(studio, trace.id, box.checked);
  const size = trace.rows === null ? counted(trace.bytes, 'byte') : counted(trace.rows, 'row');
  const fault = faultOf(trace);
  const messages = trace.messages.filter(({ level }) => level !== 'note');
  return el(
    'li',
    fault ? 'st-bad' : messages.length ? 'st-wait' : '',
    el(
      'div',
      'st-trace',
      el('label', { title: 'Check this trace' }, box, el('span', '', trace.name)),
      !fault && el('span', 'st-help', size),
      button('×', () => void remove(studio, trace).then(removed), {
        className: 'st-quiet',
        ariaLabel: `Remove ${trace.name}`,
      }),
    ),
    ...messages.map(({ text }) => el('pre', '', text)),
  );
}

/** Offers what a log of no known format, or a clock with an unusual name, needs in the text. */
function declarationOffer(studio: Studio): HTMLElement {
  const { editor } = studio;
  const lines = el('pre', 'st-sentence');
  const add = button('Add it to the text', () => {
    editor.change({ from: 0, to: 0, insert: `${lines.textContent}\n` });
    editor.select({ from: 0, to: 0 });
  });
  const words = el('p', 'st-help', 'To read these rows as they are shown, the text must declare:');
  const offer = el('div', 'st-stack st-offer', words, lines, el('div', '', add));
  follow([studio.traces, studio.unticked, editor.text], () => {
    setText(lines, missingDeclarations(studio).join('\n'));
    offer.hidden = !lines.textContent;
  });
  return offer;
}

function welcome(): HTMLElement {
  const step = (title: string, text: string) =>
    el('li', '', el('strong', '', title), el('span', '', text));
  return el(
    'div',
    'st-welcome',
    el('h2', '', 'See a requirement on your data'),
    el(
      'ol',
      '',
      step('Open a trace', 'CSV, JSON or a log. Drop it anywhere on this page.'),
      step('State a requirement', 'Pick a pattern and columns, or type it.'),
      step('Refine it', 'Drag a limit, or let vigil find the values that hold.'),
    ),
  );
}

export function tracesPanel(studio: Studio, take: (files: File[]) => void): HTMLElement {
  const picker = filePicker({ id: 'trace-files', multiple: true }, take);
  const dialog = prometheusDialog(studio);
  const open = button('Open traces…', () => picker.click());
  const list = el('ul', 'st-traces');
  const greeting = welcome();
  const query = button('Query Prometheus…', () => dialog.showModal());
  const panel = el(
    'section',
    { className: 'st-card st-sources', ariaLabel: 'Traces' },
    greeting,
    list,
    el('div', 'st-row', open, query),
    declarationOffer(studio),
    picker,
    dialog,
  );
  follow([studio.traces], () => {
    const traces = studio.traces.value;
    greeting.hidden = traces.length > 0;
    list.hidden = !greeting.hidden;
    panel.classList.toggle('st-first', list.hidden);
    open.classList.toggle('st-primary', list.hidden);
    fill(list, ...traces.map((trace) => entry(studio, trace, () => open.focus())));
  });
  return panel;
}
