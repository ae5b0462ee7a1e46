// How names, texts and numbers are written in a specification.
import type { Token } from '../api';

export const NUMBER = /^-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i;

const RESERVED = new Set(
  `and or not implies iff in true false always eventually next until unless historically once
   previous since strictly inf`.split(/\s+/),
);

export function spellName(name: string): string {
  const plain = /^[A-Za-z_]\w*$/.test(name) && !RESERVED.has(name.toLowerCase());
  return plain ? name : `\`${name.replaceAll('`', '``')}\``;
}

export function spellText(text: string): string {
  const escapes: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };
  return `"${text.replace(/[\\"\n\r\t]/g, (found) => `\\${escapes[found] ?? found}`)}"`;
}

/** Names that agree in this are taken for one another. */
export function loosely(name: string): string {
  return name.toLowerCase().replace(/[ _-]/g, '_');
}

export interface Declared {
  keyword: string;
  name: string;
  spelling: string;
}

/** The lets and consts of a text. */
export function declaredIn(text: string, tokens: Token[]): Declared[] {
  const words = tokens
    .filter(({ kind }) => kind !== 'comment')
    .map(({ from, to }) => text.slice(from, to));
  return words.flatMap((keyword, at) => {
    if (!/^(let|const)$/.test(keyword) || words[at + 2] !== '=') return [];
    const spelling = words[at + 1];
    const name = spelling.startsWith('`') ? spelling.slice(1, -1).replaceAll('``', '`') : spelling;
    return [{ keyword, name, spelling }];
  });
}
