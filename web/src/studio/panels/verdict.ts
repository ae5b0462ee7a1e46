// The verdict of the whole, in the header. It speaks only of the present text.
import type { Page } from '../../model';
import { follow } from '../core/cell';
import { counted, el, setText } from '../core/dom';
import type { Studio } from '../core/studio';

type Verdict = [state: string, word: string, detail: string];

function ofPage(page: Page, left: number): Verdict {
  const all = page.traces.flatMap(({ properties }) => properties);
  const some = (verdict: string) => all.some((property) => property.verdict === verdict);
  const detail = page.summary + (left ? ` · ${counted(left, 'trace')} left out` : '');
  const broken = page.traces.find(({ error }) => error);
  if (broken) return ['error', 'Trace error', broken.error?.split('\n')[0] ?? ''];
  if (some('violated')) return ['violated', 'Violated', detail];
  if (some('inconclusive') || some('unknown')) return ['inconclusive', 'Inconclusive', detail];
  // A property is put to the test if any trace triggers it.
  const untested = page.properties.filter((_, at) =>
    page.traces.every(({ properties }) => properties[at].vacuous),
  ).length;
  if (untested === page.properties.length) return ['vacuous', 'Holds vacuously', detail];
  if (untested) return ['vacuous', `Holds, ${untested} vacuously`, detail];
  return ['holds', 'Holds', detail];
}

function verdictOf(studio: Studio): Verdict {
  if (studio.progress.value === 'failed') return ['error', 'Not checked', ''];
  const checked = studio.answer.value?.checked;
  const errors = checked?.diagnostics.filter(({ severity }) => severity === 'error') ?? [];
  if (errors.length) return ['error', counted(errors.length, 'error'), errors[0].message];
  if (!studio.ticked.length) return ['idle', 'No trace', ''];
  if (!checked?.page) return ['idle', 'No requirement', ''];
  return ofPage(checked.page, studio.traces.value.length - studio.ticked.length);
}

export function verdictPanel(studio: Studio): HTMLElement {
  const [word, detail] = [el('strong', '', 'Checking…'), el('span')];
  const panel = el('div', { id: 'verdict', role: 'status', ariaLabel: 'Verdict' }, word, detail);
  follow([studio.answer, studio.progress], () => {
    const checking = studio.progress.value === 'checking';
    panel.setAttribute('aria-busy', String(checking));
    if (checking && !(studio.editor.dragging && studio.answer.value)) return;
    const verdict = verdictOf(studio);
    panel.dataset.state = verdict[0];
    setText(word, verdict[1]);
    setText(detail, verdict[2]);
  });
  return panel;
}
