// An example and a counter-example of the requirement that is being written.
import { follow } from '../core/cell';
import { el, setText } from '../core/dom';
import type { Studio } from '../core/studio';
import { Side } from './side';
import { focusOf } from './subject';

/** A search starts once the text and the cursor have rested this long. */
const PAUSE_MS = 300;
/** In such a window the panel would hide most of the plots, so it folds when they come. */
const CRAMPED = '(min-width: 900px) and (min-height: 560px) and (max-height: 999px)';

export function examplesPanel(studio: Studio): HTMLElement {
  const sides = [new Side(studio, false), new Side(studio, true)];
  const name = el('span', 'st-subject');
  const state = el('span', { role: 'status', className: 'st-help' });
  const pair = el('div', 'st-pair', ...sides.map(({ element }) => element));
  const panel = el(
    'details',
    { className: 'st-card st-examples', open: true, ariaLabel: 'Examples' },
    el('summary', '', el('h2', '', 'Examples'), name, state),
    pair,
  );
  let [last, timer] = ['', 0];

  function update(): void {
    const focus = focusOf(studio);
    const key = JSON.stringify([focus, panel.open]);
    if (key === last) return;
    last = key;
    clearTimeout(timer);
    const keeps = 'subject' in focus || focus.keeps;
    for (const side of sides) side.suspend(keeps);
    if (!('subject' in focus)) {
      if (!keeps) setText(name, '');
      setText(state, focus.reason);
      pair.hidden = !name.textContent;
      panel.hidden = keeps ? panel.hidden : !focus.reason;
      return;
    }
    panel.hidden = false;
    const { subject } = focus;
    // Those of another requirement would mislead, even faded.
    if (name.textContent !== subject.property) for (const side of sides) side.suspend(false);
    setText(name, subject.property);
    pair.hidden = false;
    setText(state, panel.open ? 'Updating…' : '');
    if (!panel.open) return;
    timer = window.setTimeout(() => {
      setText(state, '');
      for (const side of sides) void side.show(subject);
    }, PAUSE_MS);
  }

  panel.hidden = true;
  panel.ontoggle = update;
  let hadTraces = false;
  follow([studio.traces], () => {
    const hasTraces = studio.traces.value.length > 0;
    const isInUse = panel.contains(document.activeElement);
    if (hasTraces !== hadTraces && !isInUse)
      panel.open = !hasTraces || !matchMedia(CRAMPED).matches;
    hadTraces = hasTraces;
  });
  const { editor, answer, progress, building } = studio;
  follow([editor.text, editor.moves, answer, progress, building], update);
  return panel;
}
