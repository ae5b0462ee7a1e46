// Puts the builder's pieces together as entries of a specification.
import { loosely, spellName, spellText } from '../core/spelling';
import type { Studio } from '../core/studio';
import { missingDeclarations } from '../traces/upkeep';
import { columnsOf, declaredOf } from './condition';
import { type Piece, write } from './piece';

export interface Entry {
  name: string;
  /** The declarations that the traces need, its lets, and the requirement. */
  text: string;
  gaps: string[];
}

export interface Pieces {
  per: Piece;
  scope: Piece;
  pattern: Piece;
  probability: Piece;
}

/** The first of R1, R2, … that the text does not use. */
export function freeName(text: string): string {
  let number = 1;
  while (new RegExp(`\\bR${number}\\b`, 'i').test(text)) number += 1;
  return `R${number}`;
}

/** A let would hide a column or a let that is spelt nearly the same. */
function clashes(studio: Studio, names: string[]): string[] {
  const taken = new Set([...columnsOf(studio), ...declaredOf(studio)].map((n) => loosely(n.name)));
  return names.flatMap((name) => {
    const clash = taken.has(loosely(name));
    taken.add(loosely(name));
    return clash ? [`The name ${name} is taken; choose another.`] : [];
  });
}

export function entryOf(studio: Studio, name: string, pieces: Pieces): Entry {
  const parts = [write(pieces.per), write(pieces.scope), write(pieces.pattern, pieces.probability)];
  const [per, scope, pattern] = parts.map(({ words }) => words.join(' '));
  const named = parts.flatMap((part) => part.named);
  const title = spellName(name) === name ? name : spellText(name);
  const lines = [
    ...missingDeclarations(studio),
    ...named.map((each) => `let ${spellName(each.name)} = ${each.condition};`),
    `require ${title}${per && ` ${per}`}: ${scope}, ${pattern}.`,
  ];
  const names = named.map((each) => each.name);
  const gaps = [...parts.flatMap((part) => part.gaps), ...clashes(studio, names)];
  return { name, text: lines.join('\n'), gaps };
}

/** What to append to `text` so that it ends with the entry. */
export function appendix(text: string, entry: Pick<Entry, 'text'>): string {
  const gap = !text.trim() || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return `${gap}${entry.text}\n`;
}
