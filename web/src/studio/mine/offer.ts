// One mined rule: its measures, its anomalies, how it stands to the text, and the way to add it.
import type { MinedRule, Standing } from '../api';
import { baseName, button, counted, el, setText } from '../core/dom';
import type { Studio } from '../core/studio';

export interface Offer {
  element: HTMLElement;
  /** With none, how it stands is not known. */
  mark(standing: Standing | undefined): void;
}

const TONES = {
  same: 'st-good',
  implied: 'st-good',
  tighter: 'st-wait',
  undecided: 'st-wait',
  lacking: '',
  unfit: 'st-bad',
};

function anomalies(studio: Studio, rule: MinedRule): HTMLElement {
  const items = rule.anomalies.map(({ trace, name, row, line, why }) => {
    const show = () => studio.row.set({ trace, row, reveal: true });
    const link = button(`${baseName(name)}:${line}`, show, {
      className: 'st-link',
      title: 'Show row',
    });
    return el('li', '', link, ` ${why}`);
  });
  const count = rule.triggers - rule.support;
  const which = count > items.length ? `; the first ${items.length}:` : ':';
  const title = el('p', 'st-fault', counted(count, 'anomaly', 'anomalies'), which);
  return el('div', 'st-help', title, el('ul', { ariaLabel: 'Anomalies' }, ...items));
}

function wordsFor({ kind, words, replaces }: Standing): string {
  const parts = replaces.map((name) => `in place of ${name}`);
  if (kind === 'same' || kind === 'implied') parts.push(`✓ in the text: ${words}`);
  else if (words !== 'new') parts.push(words);
  return parts.join('; ');
}

export function offerOf(studio: Studio, rule: MinedRule, add: () => void): Offer {
  const standing = el('p', 'st-standing');
  // A button that is disabled outright would lose the focus when its rule has been added.
  const adder = button('Add', () => adder.getAttribute('aria-disabled') !== 'true' && add(), {
    ariaLabel: `Add ${rule.name}`,
  });
  const key = rule.key.length > 0 && el('span', 'st-help', ` per\u00a0${rule.key.join(', ')}`);
  const element = el(
    'li',
    { className: 'st-mined', ariaLabel: rule.name },
    el(
      'div',
      'st-stack',
      el('h3', '', rule.name, key),
      el('pre', '', rule.sentence),
      el('p', 'st-help', rule.measures),
      rule.support < rule.triggers && anomalies(studio, rule),
      standing,
    ),
    adder,
  );
  return {
    element,
    mark(found) {
      setText(standing, found ? wordsFor(found) : '');
      standing.className = `st-standing ${found ? TONES[found.kind] : ''}`;
      adder.setAttribute(
        'aria-disabled',
        String(found?.kind === 'same' || found?.kind === 'unfit'),
      );
    },
  };
}
