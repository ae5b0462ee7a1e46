// A condition: a test of a column, a let of the text, or an expression that is typed.
import type { Column } from '../api';
import { follow } from '../core/cell';
import { el, field, fill, option, setText, textInput } from '../core/dom';
import { type Declared, declaredIn, loosely, spellName } from '../core/spelling';
import type { Studio } from '../core/studio';
import type { Form, Piece } from './piece';
import { spellTest, testsOf } from './tests';

export function columnsOf(studio: Studio): Column[] {
  const all = studio.ticked.flatMap(({ columns }) => columns).filter(({ spelling }) => spelling);
  return [...new Map(all.reverse().map((column) => [column.name, column])).values()].reverse();
}

export function declaredOf({ answer }: Studio): Declared[] {
  return answer.value ? declaredIn(answer.value.request.text, answer.value.checked.tokens) : [];
}

/** A let or const that the column's name would be taken for. */
function hiderOf(studio: Studio, column: Column | undefined): Declared | undefined {
  return column && declaredOf(studio).find(({ name }) => loosely(name) === loosely(column.name));
}

function offerSubjects(select: HTMLSelectElement, columns: Column[], lets: Declared[]): void {
  const group = (label: string, options: HTMLOptionElement[]) =>
    options.length > 0 && el('optgroup', { label }, ...options);
  const chosen = select.value;
  fill(
    select,
    option('', 'Choose…'),
    group(
      'Columns',
      columns.map(({ name }) => option(`column ${name}`, name)),
    ),
    group(
      'Named conditions',
      lets.map(({ name, spelling }) => option(`let ${spelling}`, name)),
    ),
    option('typed', 'An expression…'),
  );
  select.value = chosen;
  if (select.selectedIndex < 0) select.value = '';
}

function rangeOf({ least, most }: Column): string {
  const short = (number: number) => Number(number.toPrecision(6));
  return least === null || most === null ? '' : `${short(least)} to ${short(most)}`;
}

export interface Labelled extends Piece {
  relabel(label: string): void;
}

export function conditionPiece(form: Form, key: string): Labelled {
  const [subject, test] = [el('select'), el('select')];
  const [value, name] = [textInput(), textInput({ placeholder: 'optional' })];
  const typed = textInput({ className: 'st-code', placeholder: 'a > 1 and b < 2' });
  const rises = el('input', { type: 'checkbox' });
  const common = el('datalist', { id: `values-${key.replace(/\W/g, '-')}` });
  value.setAttribute('list', common.id);
  const legend = el('legend');
  const fields = {
    test: field('Test', test),
    value: field('Value', value),
    typed: field('Expression', typed, 'st-wide'),
    name: field('Name it', name),
    rises: el('label', 'st-tick', rises, 'only as it becomes true'),
  };
  const more = el('div', 'st-row', fields.name, fields.rises);
  let columns: Column[] = [];

  const column = () => columns.find(({ name }) => subject.value === `column ${name}`);
  const tests = () => [column() ?? []].flat().flatMap(testsOf);
  const chosenTest = () => tests().find(({ id }) => id === test.value);

  function arrange(): void {
    const [chosen, was] = [column(), test.value];
    fill(test, ...tests().map(({ id, label }) => option(id, label)));
    if (tests().some(({ id }) => id === was)) test.value = was;
    const takes = chosenTest()?.takes ?? 'nothing';
    const texts = takes === 'text' ? (chosen?.common ?? []) : [];
    fill(common, ...texts.map(({ text }) => el('option', { value: text })));
    value.placeholder = chosen && takes === 'number' ? rangeOf(chosen) : '';
    fields.test.hidden = !chosen;
    fields.value.hidden = takes === 'nothing';
    fields.typed.hidden = subject.value !== 'typed';
    fields.name.hidden = subject.value.startsWith('let ');
    more.hidden = !subject.value;
  }
  subject.oninput = test.oninput = arrange;

  let offered = '';
  follow([form.studio.traces, form.studio.unticked, form.studio.answer], () => {
    const lets = declaredOf(form.studio).filter(({ keyword }) => keyword === 'let');
    const offer = JSON.stringify([form.studio.data, lets]);
    if (offer === offered) return;
    offered = offer;
    columns = columnsOf(form.studio);
    offerSubjects(subject, columns, lets);
    arrange();
  });

  function spelt(): string | null {
    if (subject.value === 'typed') return typed.value.trim() || null;
    if (subject.value.startsWith('let ')) return subject.value.slice('let '.length);
    const [chosen, how] = [column(), chosenTest()];
    return chosen && how ? spellTest(how, chosen, value.value) : null;
  }

  const row = el(
    'div',
    'st-row',
    field('Column', subject),
    fields.test,
    fields.value,
    fields.typed,
  );
  return {
    element: el('fieldset', 'st-part', legend, row, more, common),
    relabel: (label) => setText(legend, label),
    write({ words, named, gaps }) {
      let condition = spelt();
      if (condition === null) {
        const wanted = fields.value.hidden ? 'a condition' : `a ${chosenTest()?.takes}`;
        gaps.push(`${legend.textContent}: give ${wanted}.`);
        words.push('{…}');
        return;
      }
      const hider = hiderOf(form.studio, column());
      if (hider) gaps.push(`The ${hider.keyword} ${hider.name} hides that column; rename it.`);
      if (!fields.name.hidden && name.value.trim()) {
        named.push({ name: name.value.trim(), condition });
        condition = spellName(name.value.trim());
      }
      words.push(rises.checked ? `{rise(${condition})}` : `{${condition}}`);
    },
  };
}
