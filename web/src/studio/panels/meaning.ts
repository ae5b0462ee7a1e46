// Each property in plain words, and in metric temporal logic.
import { follow } from '../core/cell';
import { el, fill } from '../core/dom';
import type { Studio } from '../core/studio';

export function meaningPanel(studio: Studio): HTMLElement {
  const panel = el('div', 'st-pad st-stack');
  follow([studio.answer, studio.progress], () => {
    // While a check is out, what is shown stays as it is.
    if (studio.progress.value === 'checking' && !studio.editor.dragging && panel.firstChild) return;
    const entries = (studio.sound.value?.checked.properties ?? []).map((property) =>
      el(
        'article',
        'st-meaning',
        el('h3', '', property.name),
        ...property.meaning.map((sentence) => el('p', '', sentence)),
        property.formula.length > 0 && el('h4', '', 'Metric temporal logic'),
        property.formula.length > 0 && el('pre', '', property.formula.join('\n')),
      ),
    );
    if (!entries.length)
      fill(panel, el('p', 'st-help', 'A requirement’s meaning will stand here.'));
    else if (!studio.faulty && studio.progress.value !== 'failed') fill(panel, ...entries);
    else
      fill(panel, el('p', 'st-stale', 'Stale: this is the last text with no errors.'), ...entries);
  });
  return panel;
}
