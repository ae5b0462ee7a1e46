// Colours come from the compiler's own scanner, so the page needs no grammar.
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Token } from '../api';

export const setTokens = StateEffect.define<Token[]>();

function marks(tokens: Token[], length: number): DecorationSet {
  return Decoration.set(
    tokens
      .filter(({ from, to }) => from < to && to <= length)
      .map(({ kind, from, to }) =>
        Decoration.mark({ class: `st-${kind}`, inclusive: kind === 'number' }).range(from, to),
      ),
    true,
  );
}

/** Until the next tokens come, the last ones move with the text. */
export const highlighting = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(held, transaction) {
    const tokens = transaction.effects.find((effect) => effect.is(setTokens));
    return tokens ? marks(tokens.value, transaction.newDoc.length) : held.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
