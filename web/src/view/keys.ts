// The keys of a `per` property that have most violations. In the studio each narrows the plots.
import type { Property, PropertyView } from '../model';
import { button, el, resize, setText } from './dom';

export class Keys {
  private readonly title = el('h3');
  private readonly list = el('div', 'vg-chips');
  readonly element = el('div', 'vg-keys', this.title, this.list);
  private readonly chips: { element: HTMLElement }[] = [];
  private keys: { key: string; violations?: number }[] = [];
  private chosen?: string;

  constructor(private readonly onKey?: (key: string | null) => void) {}

  update({ per }: Property, view: PropertyView | undefined, chosen: string | undefined): void {
    this.chosen = chosen;
    this.keys = [...(view?.keys ?? [])];
    // It stays, or there would be no way back to all keys.
    if (chosen !== undefined && !this.keys.some(({ key }) => key === chosen)) {
      this.keys.push({ key: chosen });
    }
    this.element.hidden = !per || !this.keys.length;
    const listed = this.keys.reduce((sum, { violations = 0 }) => sum + violations, 0);
    const cut = listed < (view?.violations ?? 0) ? ': only the worst' : '';
    setText(this.title, `Violations by ${per?.join(', ') ?? 'key'}${cut}`);
    resize(this.chips, this.keys.length, this.list, (i) => ({ element: this.chip(i) }));
    this.keys.forEach(({ key, violations }, i) => {
      const { element } = this.chips[i];
      const count = violations?.toLocaleString('en-US');
      setText(element, count ? `${key}: ${count}` : key);
      if (this.onKey) element.setAttribute('aria-pressed', String(key === chosen));
    });
  }

  private chip(index: number): HTMLElement {
    const { onKey } = this;
    if (!onKey) return el('span', 'vg-chip');
    const chip = button('vg-chip', '', () => {
      const { key } = this.keys[index];
      onKey(key === this.chosen ? null : key);
    });
    chip.title = 'Plot only this key, or all again';
    return chip;
  }
}
