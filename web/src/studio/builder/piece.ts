// A part of the builder's form, which knows what it adds to the sentence.
import type { Studio } from '../core/studio';

export interface Written {
  words: string[];
  /** Conditions that were given a name, for `let` entries. */
  named: { name: string; condition: string }[];
  /** What is still to be filled in or put right. */
  gaps: string[];
}

export interface Piece {
  element: HTMLElement | null;
  write(into: Written): void;
}

export interface Form {
  studio: Studio;
  /** The sentence has changed in a way that no `input` event tells of. */
  changed(): void;
  /** The piece of this key, made once, so that what was entered outlasts a change of pattern. */
  keep<P extends Piece>(key: string, make: () => P): P;
}

export function write(...pieces: Piece[]): Written {
  const written: Written = { words: [], named: [], gaps: [] };
  for (const piece of pieces) piece.write(written);
  return written;
}
