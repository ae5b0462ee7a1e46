// The dialog that makes a trace of range queries.
import { button, el, field, setText, textInput } from '../core/dom';
import { reasonOf } from '../core/notices';
import type { Studio } from '../core/studio';
import { admit } from './open';

export function prometheusDialog(studio: Studio): HTMLDialogElement {
  const url = textInput({ required: true, placeholder: 'http://localhost:9090', inputMode: 'url' });
  url.value = studio.session.prometheus;
  const from = textInput({ required: true, value: 'now-1h' });
  const to = textInput({ placeholder: 'now' });
  const step = textInput({ required: true, value: '15s' });
  const queries: { name: HTMLInputElement; query: HTMLInputElement }[] = [];
  const rows = el('div', 'st-stack');
  const fault = el('p', { role: 'alert', className: 'st-fault' });
  const submit = el('button', 'st-primary', 'Fetch');
  let running: AbortController | null = null;

  function addQuery(): HTMLInputElement {
    const number = queries.length + 1;
    const name = textInput({ value: number === 1 ? 'value' : `value${number}` });
    const query = textInput({ required: number === 1, className: 'st-code' });
    queries.push({ name, query });
    const fields = [field(`Column ${number}`, name), field(`Query ${number}`, query, 'st-wide')];
    rows.append(el('div', 'st-row', ...fields));
    return query;
  }
  addQuery().placeholder = 'rate(http_requests_total[1m])';

  async function fetchTrace(): Promise<void> {
    if (running) return;
    const { signal } = (running = new AbortController());
    setText(fault, '');
    setText(submit, 'Fetching…');
    try {
      const request = {
        url: url.value.trim(),
        queries: queries
          .map(({ name, query }) => ({ name: name.value.trim(), query: query.value }))
          .filter(({ query }) => query.trim()),
        from: from.value.trim(),
        to: to.value.trim() || undefined,
        step: step.value.trim(),
      };
      const trace = await studio.client.prometheus(request, signal);
      dialog.close();
      admit(studio, trace);
    } catch (error) {
      if (!signal.aborted) setText(fault, reasonOf(error));
    }
    running = null;
    setText(submit, 'Fetch');
  }

  const form = el(
    'form',
    'st-stack',
    el('h2', '', 'Query Prometheus'),
    field('Server', url),
    rows,
    el(
      'div',
      '',
      button('Add a query', () => addQuery().focus(), { className: 'st-link' }),
    ),
    el('div', 'st-row', field('From', from), field('To', to), field('Step', step)),
    el('p', 'st-help', 'A time is a date, an epoch, or such as now-2h. Labels become columns.'),
    fault,
    el(
      'div',
      'st-row st-end',
      button('Cancel', () => dialog.close()),
      submit,
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    void fetchTrace();
  };
  const dialog = el('dialog', { className: 'st-dialog', ariaLabel: 'Query Prometheus' }, form);
  dialog.onclose = () => running?.abort();
  return dialog;
}
