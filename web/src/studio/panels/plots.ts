// The plots of the last text that had no errors.
import { type ThresholdMove, type View, type ViewOptions, mountView } from '../../view/view';
import { follow } from '../core/cell';
import { button, el, field, fill, setText, textInput } from '../core/dom';
import type { Studio } from '../core/studio';
import { type Handle, editsFor, writtenIn } from '../editor/numbers';

/** Turns the moves of a threshold's line into edits of its digits. */
function thresholdMover(studio: Studio): (move: ThresholdMove) => void {
  let gesture: Handle | null = null;
  const indexOf = ({ property, predicate }: ThresholdMove) => {
    const answer = studio.sound.value;
    const { span, constant } =
      answer?.checked.page?.properties[property]?.predicates[predicate]?.threshold ?? {};
    return writtenIn(answer).findIndex((parameter) =>
      span ? parameter.from < span.to && span.from < parameter.to : parameter.id === constant,
    );
  };
  return (move) => {
    gesture ??= { answer: studio.sound.value, index: indexOf(move) };
    const edits = editsFor(gesture, studio.editor.text.value, move.digits);
    if (edits.length) studio.editor.drag(gesture, edits);
    if (!move.done) return;
    gesture = null;
    studio.editor.release();
  };
}

/** Narrows the plots of the properties with `per` to any one key. */
function keyForm(studio: Studio): HTMLElement {
  const key = textInput({ placeholder: 'All keys' });
  const all = button('All keys', () => studio.key.set(undefined));
  const form = el('form', 'st-row', field('Key', key), el('button', '', 'Narrow'), all);
  form.onsubmit = (event) => {
    event.preventDefault();
    studio.key.set(key.value || undefined);
  };
  studio.key.watch((chosen) => (key.value = chosen ?? ''));
  follow([studio.sound], () => {
    const page = studio.sound.value?.checked.page;
    form.hidden = !page?.properties.some(({ per }) => per?.length);
    if (page && form.hidden) studio.key.set(undefined);
  });
  return form;
}

function staleness(studio: Studio): string {
  if (studio.progress.value === 'failed') return 'Stale: the present text could not be checked.';
  return studio.faulty ? 'Stale: these plots show the last text with no errors.' : '';
}

export function plotsPanel(studio: Studio): HTMLElement {
  const host = el('div', 'st-view');
  const stale = el('p', 'st-stale');
  const empty = el('div', 'st-card st-empty');
  let view: View | null = null;
  let drawn = '';

  const options: ViewOptions = {
    onThreshold: thresholdMover(studio),
    onZoom: (_, range) => studio.window.set(range ? { from: range[0], to: range[1] } : undefined),
    onTrace: () => studio.window.set(undefined),
    onKey: (key) => studio.key.set(key ?? undefined),
    onRow(index, row) {
      const trace = studio.sound.value?.request.traces[index];
      if (trace !== undefined) studio.row.set({ trace, row, reveal: false });
    },
  };

  follow([studio.sound], () => {
    const page = studio.sound.value?.checked.page;
    const traces = JSON.stringify(studio.sound.value?.request.traces);
    // A zoom and a selection belong to the traces that they were made on.
    if (view && (!page || traces !== drawn)) {
      view.destroy();
      view = null;
      fill(host);
      studio.window.set(undefined);
    }
    drawn = traces;
    if (page && view) view.update(page);
    else if (page) view = mountView(host, page, options);
  });

  follow([studio.answer, studio.progress], () => {
    const reason = view ? staleness(studio) : '';
    setText(stale, reason);
    stale.hidden = !reason;
    host.classList.toggle('st-faded', Boolean(reason));
    host.setAttribute('aria-busy', String(studio.progress.value === 'checking'));
    empty.hidden = view !== null;
    let hint = 'Build or type a requirement, and its verdict is drawn here.';
    if (studio.progress.value === 'checking') hint = 'Checking…';
    else if (!studio.ticked.length) hint = 'Tick a trace to check it.';
    else if (studio.faulty) hint = 'The plots will appear when the text has no errors.';
    setText(empty, hint);
  });

  return el('div', 'st-stack', keyForm(studio), stale, empty, host);
}
