// Builds a requirement from a scope, a pattern and the columns of the traces.
import type { Form as Template } from '../api';
import { el, field, fill, option, setText, textInput } from '../core/dom';
import type { Studio } from '../core/studio';
import { appendix, entryOf, freeName } from './entry';
import { partsPiece } from './parts';
import type { Form, Piece } from './piece';
import { preview } from './preview';

function templatePiece(form: Form, label: string, templates: Template[]): Piece {
  const offer = (among: Template[]) => among.map(({ id, label }) => option(id, label));
  const groups = [...new Set(templates.map(({ group }) => group))];
  const grouped = groups.map((name) =>
    el('optgroup', { label: name }, ...offer(templates.filter(({ group }) => group === name))),
  );
  const select = el('select', '', ...(groups.length > 1 ? grouped : offer(templates)));
  const [help, body] = [el('p', { className: 'st-help', id: `help-${label}` }), el('div')];
  select.setAttribute('aria-describedby', help.id);
  let inner: Piece;
  const arrange = () => {
    const template = templates.find(({ id }) => id === select.value) ?? templates[0];
    inner = partsPiece(form, template.parts);
    setText(help, template.help);
    fill(body, inner.element);
  };
  select.oninput = arrange;
  arrange();
  return {
    element: el('div', 'st-stack', field(label, select, 'st-lead'), help, body),
    write: (into) => inner.write(into),
  };
}

/** `added` is called when a requirement has gone into the text. */
export function builderPanel(studio: Studio, added: () => void): HTMLElement {
  const { editor, session } = studio;
  const kept = new Map<string, Piece>();
  const form: Form = {
    studio,
    changed: () => refresh(),
    keep<P extends Piece>(key: string, make: () => P): P {
      if (!kept.has(key)) kept.set(key, make());
      return kept.get(key) as P;
    },
  };
  const pieces = {
    scope: templatePiece(form, 'Scope', session.catalogue.scopes),
    pattern: templatePiece(form, 'Pattern', session.catalogue.patterns),
    per: partsPiece(form, [session.catalogue.per]),
    probability: partsPiece(form, [session.catalogue.probability]),
  };
  const name = textInput();
  const sentence = el('pre', { id: 'sentence', className: 'st-sentence' });
  const outlook = preview(studio);
  const add = el('button', 'st-primary', 'Add requirement');
  const entry = () => entryOf(studio, name.value.trim() || name.placeholder, pieces);

  function refresh(): void {
    name.placeholder = freeName(editor.text.value);
    const built = entry();
    setText(sentence, built.text);
    add.setAttribute('aria-disabled', String(built.gaps.length > 0));
    outlook.show(built);
    if (studio.building.value) offer();
  }

  function offer(): void {
    const [built, text] = [entry(), editor.text.value];
    studio.building.set({
      text: text + appendix(text, built),
      name: built.name,
      gap: built.gaps[0],
    });
  }

  const panel = el(
    'form',
    { className: 'st-builder', ariaLabel: 'Builder' },
    el(
      'div',
      'st-pad st-stack',
      pieces.scope.element,
      pieces.pattern.element,
      el(
        'details',
        '',
        el('summary', '', 'For each key, or for a share'),
        el('div', 'st-stack', pieces.per.element, pieces.probability.element),
      ),
    ),
    el(
      'div',
      'st-pad st-stack st-result',
      sentence,
      outlook.element,
      el('div', 'st-row', field('Requirement name', name), add),
    ),
  );
  panel.oninput = () => {
    refresh();
    offer();
  };
  editor.moves.watch(() => studio.building.set(null));
  editor.text.watch(() => studio.building.set(null));
  panel.onsubmit = (event) => {
    event.preventDefault();
    const [built, text] = [entry(), editor.text.value];
    if (built.gaps.length) return studio.notices.speak(built.gaps[0]);
    editor.append(appendix(text, built));
    studio.notices.speak(`Added ${built.name}`);
    name.value = '';
    added();
  };

  // The preview costs a check, so it is kept up only while it is shown.
  const whileShown = () => panel.offsetWidth > 0 && !editor.dragging && refresh();
  new ResizeObserver(() => {
    if (!panel.offsetWidth) studio.building.set(null);
    whileShown();
  }).observe(panel);
  // A sentence that grows must not cover the field that is being filled in.
  const [parts] = panel.children;
  new ResizeObserver(() => {
    const focused = parts.querySelector(':focus');
    if (parts.scrollHeight > parts.clientHeight) focused?.scrollIntoView({ block: 'nearest' });
  }).observe(parts);
  studio.answer.watch(() => queueMicrotask(whileShown));
  return panel;
}
