// Narrows a long list of properties.
import type { Page, TraceView } from '../model';
import { el, setText, withAttributes } from './dom';

/** So many properties need no filter. */
const FEW = 8;

export class Filter {
  private readonly words = withAttributes(el('input'), {
    type: 'search',
    placeholder: 'Find a property',
    'aria-label': 'Find a property',
  });
  private readonly onlyFailed = withAttributes(el('input'), { type: 'checkbox' });
  private readonly count = withAttributes(el('span', 'vg-summary'), { role: 'status' });
  readonly element = el('div', 'vg-filter', this.words);

  constructor(onChange: () => void) {
    this.element.append(el('label', '', this.onlyFailed, 'Only violated'), this.count);
    this.element.addEventListener('input', onChange);
  }

  clear(): void {
    this.words.value = '';
    this.onlyFailed.checked = false;
  }

  /** For each property, whether to show it. */
  apply({ properties }: Page, trace: TraceView): boolean[] {
    this.element.hidden = properties.length <= FEW;
    if (this.element.hidden) this.clear();
    const words = this.words.value.toLowerCase().split(/\s+/);
    const shown = properties.map(({ name, text }, i) => {
      if (this.onlyFailed.checked && trace.properties[i]?.verdict !== 'violated') return false;
      return words.every((word) => `${name} ${text}`.toLowerCase().includes(word));
    });
    setText(this.count, `${shown.filter(Boolean).length} of ${properties.length} properties`);
    return shown;
  }
}
