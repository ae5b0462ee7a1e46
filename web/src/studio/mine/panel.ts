// Mines the ticked traces for rules. What is found is shown only while those traces stay as they are.
import type { Mined } from '../api';
import { follow } from '../core/cell';
import { button, counted, el, fill, setText, textInput } from '../core/dom';
import { reasonOf } from '../core/notices';
import type { Studio } from '../core/studio';
import { missingDeclarations } from '../traces/upkeep';
import { OfferList } from './list';

function summary({ rules, more, rows, notes }: Mined): string {
  const found = more
    ? `The best ${rules.length} of ${counted(rules.length + more, 'rule')}`
    : rules.length
      ? counted(rules.length, 'rule')
      : 'No rule that chance would not explain,';
  return [`${found} in ${counted(rows, 'row')}.`, ...notes.map((n) => `Note: ${n}`)].join('\n');
}

export function minePanel(studio: Studio): HTMLElement {
  const share = textInput({ value: '100', className: 'st-digits', inputMode: 'decimal' });
  const start = button('Mine rules', () => void mine(), { className: 'st-primary' });
  const cancel = button('Cancel', () => reset(), { hidden: true });
  const busy = el('progress', { ariaLabel: 'Mining', className: 'st-mining', hidden: true });
  const status = el('p', { role: 'status', className: 'st-help st-yield' });
  const fault = el('pre', { role: 'alert', className: 'st-fault' });
  const found = el('div');
  let running: AbortController | null = null;
  let list: OfferList | null = null;
  let last: string | null = null;

  function setBusy(isBusy: boolean): void {
    if (!isBusy && document.activeElement === cancel) start.focus();
    cancel.hidden = busy.hidden = !isBusy;
  }

  function reset(): void {
    running?.abort();
    list?.stop();
    running = list = null;
    setBusy(false);
    fill(found);
    setText(fault, '');
    const isOpen = studio.ticked.length > 0;
    setText(
      status,
      isOpen
        ? 'Finds rules that the ticked traces keep, to add to the text.'
        : 'Open a trace first.',
    );
    start.disabled = !isOpen;
  }

  async function mine(): Promise<void> {
    reset();
    const percent = Number(share.value.replace(/%\s*$/, ''));
    if (!(percent >= 50 && percent <= 100)) {
      return setText(fault, 'The confidence must be from 50% to 100%.');
    }
    const { signal } = (running = new AbortController());
    setBusy(true);
    setText(status, 'Mining…');
    const traces = studio.tickedIds;
    const text = [studio.editor.text.value, ...missingDeclarations(studio)].join('\n');
    try {
      const mined = await studio.client.mine({ text, traces, confidence: percent / 100 }, signal);
      if (signal.aborted) return;
      setBusy(false);
      setText(status, summary(mined));
      list = mined.rules.length ? new OfferList(studio, mined, traces) : null;
      fill(found, list?.element);
    } catch (error) {
      if (signal.aborted) return;
      reset();
      setText(fault, `Nothing was mined: ${reasonOf(error)}`);
    }
  }

  // A trace's revision would not do: it changes with the declarations that a rule brings along.
  follow([studio.traces, studio.unticked], () => {
    const now = JSON.stringify(studio.ticked.map(({ id, bytes }) => [id, bytes]));
    if (now !== last) reset();
    last = now;
  });
  follow([studio.editor.text, studio.name], () => list?.update());

  share.setAttribute('aria-label', 'Least confidence, in percent');
  share.onkeydown = (event) => void (event.key === 'Enter' && start.click());
  const goal = el('label', 'st-amount st-gap', 'Confidence at least', share, '%');
  const controls = el('div', 'st-row st-middle', goal, cancel, start);
  return el('div', '', el('div', 'st-pad st-stack', controls, busy, status, fault), found);
}
