// The editor, with the buttons for its file and the list of its problems.
import type { Diagnostic } from '../api';
import { follow } from '../core/cell';
import { button, el, filePicker, fill, setText } from '../core/dom';
import type { Studio } from '../core/studio';
import { namesOf } from './complete';
import type { SpecDocument } from './file';

function problem(studio: Studio, { severity, place, message, help }: Diagnostic): HTMLElement {
  const jump =
    place &&
    button(`Line ${place.line}`, () => studio.editor.select(place), { className: 'st-link' });
  return el(
    'li',
    severity === 'error' ? 'st-bad' : 'st-wait',
    el('strong', '', `${severity} `),
    jump,
    ` ${message}`,
    help && el('div', 'st-help', help),
  );
}

function problems(studio: Studio): HTMLElement {
  const list = el('ul', { className: 'st-problems', ariaLabel: 'Problems' });
  let shown = '';
  studio.answer.watch((answer) => {
    const diagnostics = answer?.checked.diagnostics ?? [];
    if (shown === JSON.stringify(diagnostics)) return;
    shown = JSON.stringify(diagnostics);
    fill(list, ...diagnostics.map((diagnostic) => problem(studio, diagnostic)));
  });
  return list;
}

function bindKeys({ editor }: Studio, file: SpecDocument): void {
  addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
    const key = event.key.toLowerCase();
    const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
    if (key === 's') file.save();
    else if (key !== 'z' || typing) return;
    else if (event.shiftKey) editor.redo();
    else editor.undo();
    event.preventDefault();
  });
}

export function editorPanel(studio: Studio, file: SpecDocument): HTMLElement {
  const { editor } = studio;
  editor.names = () => namesOf(studio);
  bindKeys(studio, file);

  const picker = filePicker({ id: 'spec-file' }, ([chosen]) => chosen && void file.load(chosen));
  const quiet = { className: 'st-quiet' };
  const undo = button('Undo', () => editor.undo(), quiet);
  const redo = button('Redo', () => editor.redo(), quiet);
  const state = el('span', 'st-file');
  follow([editor.text, file.saved, studio.name], () => {
    setText(state, file.unsaved ? `${file.name} · unsaved` : (file.path && file.name) || '');
    // A button that is disabled outright would drop the focus.
    undo.setAttribute('aria-disabled', String(!editor.canUndo));
    redo.setAttribute('aria-disabled', String(!editor.canRedo));
  });

  return el(
    'section',
    { className: 'st-card', ariaLabel: 'Specification' },
    el('div', 'st-head', el('h2', '', 'Specification'), state),
    el(
      'div',
      'st-tools',
      undo,
      redo,
      el('span', 'st-gap'),
      button('Load…', () => picker.click(), quiet),
      button('Download', () => file.download(), quiet),
      file.path !== null && button('Save', () => file.save(), { title: `Write ${file.path}` }),
      picker,
    ),
    editor.element,
    problems(studio),
  );
}
