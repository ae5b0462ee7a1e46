// Says what the requirement being built means, and how it fares, before it is added.
import type { CheckRequest, Checked } from '../api';
import { el, fill } from '../core/dom';
import { latestOnly } from '../core/latest';
import { reasonOf } from '../core/notices';
import type { Studio } from '../core/studio';
import { type Entry, appendix } from './entry';

function account({ diagnostics, properties, page }: Checked): (HTMLElement | false)[] {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) return [el('p', 'st-fault', error.message)];
  const verdicts = (page?.traces ?? []).map(({ path, error, properties }) => {
    const { verdict, summary } = properties.at(-1) ?? {};
    const tone = error || verdict === 'violated' ? 'st-bad' : verdict === 'holds' && 'st-good';
    return el('p', `st-outcome ${tone || 'st-wait'}`, error ?? `${path}: ${summary}`);
  });
  const [meaning] = properties.at(-1)?.meaning ?? [];
  return [Boolean(meaning) && el('p', '', meaning), ...verdicts];
}

export function preview(studio: Studio): { element: HTMLElement; show(entry: Entry): void } {
  const element = el('div', { role: 'status', className: 'st-stack st-preview' });
  let wanted: CheckRequest | null = null;
  let data = '';
  const ask = latestOnly((request: CheckRequest, signal) => studio.client.check(request, signal), {
    answered(checked, request) {
      if (request !== wanted) return;
      element.setAttribute('aria-busy', 'false');
      fill(element, ...account(checked));
    },
    failed(error) {
      if (!wanted) return;
      element.setAttribute('aria-busy', 'false');
      fill(element, el('p', 'st-fault', reasonOf(error)));
    },
  });
  return {
    element,
    show(entry) {
      const [gap] = entry.gaps;
      // The text may declare the clock, or the lets that the entry uses.
      const base = studio.editor.text.value;
      const request = gap ? null : { text: base + appendix(base, entry), traces: studio.tickedIds };
      const same = data === studio.data && JSON.stringify(request) === JSON.stringify(wanted);
      if (request && same) return;
      [wanted, data] = [request, studio.data];
      element.setAttribute('aria-busy', String(request !== null));
      if (request) ask(request);
      else if (element.textContent !== gap) fill(element, el('p', 'st-help', gap));
    },
  };
}
