// Turns the parts of the server's catalogue into controls. No pattern is known here by name.
import type { Choice, Part, Repeat } from '../api';
import { button, el, field, fill, option } from '../core/dom';
import { amountPiece, clockOf } from './amounts';
import { conditionPiece } from './condition';
import { type Form, type Piece, write } from './piece';
import { timeline } from './timeline';

/** `round` tells apart the slots of a chain's links, which have the same names. */
export function partsPiece(form: Form, parts: Part[], round = '', className = 'st-stack'): Piece {
  const pieces = parts.map((part) => partPiece(form, part, round));
  const elements = pieces.flatMap(({ element }) => element ?? []);
  return {
    element: elements.length ? el('div', className, ...elements) : null,
    write: (into) => pieces.forEach((piece) => piece.write(into)),
  };
}

function partPiece(form: Form, part: Part, round: string): Piece {
  if (part.kind === 'words') {
    return { element: null, write: ({ words }) => words.push(part.text) };
  }
  const key = `${round}${part.kind} ${part.name}`;
  if (part.kind === 'condition') {
    const piece = form.keep(key, () => conditionPiece(form, key));
    // The catalogue speaks of conditions by their letters.
    piece.relabel(part.name.length === 1 ? `${part.label} (${part.name})` : part.label);
    return piece;
  }
  if (part.kind === 'choice') return choicePiece(form, part, round);
  if (part.kind === 'repeat') return repeatPiece(form, part, round);
  return form.keep(`${key} ${part.label}`, () => amountPiece(form, part));
}

function choicePiece(form: Form, choice: Choice, round: string): Piece {
  const { element: select } = form.keep(`${round}${JSON.stringify(choice)}`, () => ({
    element: el('select', '', ...choice.options.map(({ label }, at) => option(`${at}`, label))),
    write() {},
  }));
  const [body, help] = [el('div', 'st-contents'), el('div', 'st-full')];
  let inner: Piece;
  const arrange = () => {
    inner = partsPiece(form, choice.options[select.selectedIndex].parts, round, 'st-contents');
    fill(body, inner.element);
  };
  select.oninput = arrange;
  arrange();
  return {
    element: el('div', 'st-row st-choice', field(choice.label, select), body, help),
    write(into) {
      inner.write(into);
      fill(help, timeline(write(inner).words, clockOf(form.studio.ticked[0]).words));
    },
  };
}

function repeatPiece(form: Form, repeat: Repeat, round: string): Piece {
  const rounds: Piece[] = [];
  const list = el('div', 'st-stack');
  const resize = (count: number) => {
    while (rounds.length < count) {
      const piece = partsPiece(form, repeat.parts, `${round}${repeat.name} ${rounds.length} `);
      rounds.push(piece);
      const title = el('legend', '', `${repeat.label} ${rounds.length}`);
      list.append(el('fieldset', 'st-round', title, piece.element));
    }
    if (rounds.length > count) {
      rounds.pop();
      list.lastElementChild?.remove();
      more.focus();
    }
    fewer.hidden = count === 1;
  };
  const resizer = (label: string, by: number) =>
    button(
      label,
      () => {
        resize(rounds.length + by);
        form.changed();
      },
      { className: 'st-link' },
    );
  const [more, fewer] = [resizer('Add a step', 1), resizer('Remove the last step', -1)];
  resize(1);
  return {
    element: el('div', 'st-stack', list, el('div', 'st-row', more, fewer)),
    write: (into) => rounds.forEach((piece) => piece.write(into)),
  };
}
