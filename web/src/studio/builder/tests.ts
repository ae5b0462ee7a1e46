// The tests that a condition can make of a column, and how each is spelt.
import type { Column } from '../api';
import { NUMBER, spellText } from '../core/spelling';

export interface Test {
  id: string;
  label: string;
  takes: 'number' | 'text' | 'nothing';
  spell(column: string, value: string): string;
}

const compare = (takes: Test['takes'], op: string, label: string): Test => ({
  id: takes === 'text' ? `text ${op}` : op,
  label,
  takes,
  spell: (column, value) => `${column} ${op} ${value}`,
});

const call = (name: string, label: string): Test => ({
  id: name,
  label,
  takes: 'text',
  spell: (column, value) => `${name}(${column}, ${value})`,
});

const alone = (label: string, spell: (column: string) => string): Test => ({
  id: label,
  label,
  takes: 'nothing',
  spell,
});

const OF_NUMBERS = [
  compare('number', '>', 'above'),
  compare('number', '>=', 'at least'),
  compare('number', '<', 'below'),
  compare('number', '<=', 'at most'),
  compare('number', '=', 'equal to'),
  compare('number', '!=', 'other than'),
];
const OF_TEXTS = [
  compare('text', '=', 'is'),
  compare('text', '!=', 'is not'),
  call('contains', 'contains'),
  call('starts_with', 'starts with'),
  call('ends_with', 'ends with'),
];
const OF_TRUTHS = [alone('is true', (name) => name), alone('is false', (name) => `not ${name}`)];
const OF_ANY = [
  alone('has a value', (name) => `has(${name})`),
  alone('is missing', (name) => `not has(${name})`),
];

export function testsOf({ kind }: Column): Test[] {
  if (kind === 'int' || kind === 'number') return [...OF_NUMBERS, ...OF_ANY];
  if (kind === 'bool') return [...OF_TRUTHS, ...OF_ANY];
  if (kind === 'string') return [...OF_TEXTS, ...OF_ANY];
  if (kind === 'list' || kind === 'record') return OF_ANY;
  return [...OF_TEXTS, ...OF_NUMBERS, ...OF_ANY];
}

/** Null if what was typed is no value for this test. */
export function spellTest(test: Test, column: Column, typed: string): string | null {
  if (test.takes === 'nothing') return test.spell(column.spelling, '');
  if (test.takes === 'number') {
    return NUMBER.test(typed.trim()) ? test.spell(column.spelling, typed.trim()) : null;
  }
  // A field of one line drops the line breaks of a value that is picked from its list.
  const common =
    column.common.find(({ text }) => text === typed) ??
    column.common.find(({ text }) => text.replace(/[\r\n]/g, '') === typed);
  return typed ? test.spell(column.spelling, common?.literal || spellText(typed)) : null;
}
