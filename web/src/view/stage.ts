// Decides when cards are drawn. Only those near the screen have pixels, so a page may have hundreds.
import type { Card } from './card';
import { ticksOf } from './clock';
import type { Legend } from './legend';
import { paletteOf, type Scene } from './scene';
import type { Timeline } from './timeline';

export class Stage {
  private readonly cards = new Map<Element, Card>();
  private readonly near = new Set<Card>();
  private readonly listening = new AbortController();
  private readonly sights: IntersectionObserver;
  private readonly sizes: ResizeObserver;
  private frame = 0;
  private isPrinting = false;

  /** `ruler` is as wide as every plot. */
  constructor(
    private readonly ruler: HTMLElement,
    private readonly line: Timeline,
    private readonly legend: Legend,
  ) {
    // The first margin is for a page that scrolls, and the second for a pane within one.
    const margins = { rootMargin: '600px 0px', scrollMargin: '600px 0px' };
    this.sights = new IntersectionObserver((entries) => this.onSight(entries), margins);
    this.sizes = new ResizeObserver(() => this.request());
    this.sizes.observe(ruler);

    const { signal } = this.listening;
    const dark = matchMedia('(prefers-color-scheme: dark)');
    dark.addEventListener('change', () => this.request(), { signal });
    // Some browsers have the paper's width and colours at the first event, and some at the second.
    const print = matchMedia('print');
    addEventListener('beforeprint', () => this.drawForPrint(), { signal });
    print.addEventListener('change', () => (print.matches ? this.drawForPrint() : this.tidy()), {
      signal,
    });
    addEventListener('afterprint', () => this.tidy(), { signal });
  }

  setCards(cards: Card[]): void {
    const kept = new Set(cards);
    for (const [element, card] of this.cards) {
      if (kept.has(card)) continue;
      this.sights.unobserve(element);
      this.cards.delete(element);
      this.near.delete(card);
    }
    for (const card of cards) {
      this.cards.set(card.element, card);
      this.sights.observe(card.element);
    }
  }

  /** Draws before the next frame, once however often it is asked. */
  request(): void {
    this.frame ||= requestAnimationFrame(() => this.drawNow());
  }

  drawNow(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.draw(this.isPrinting ? this.unfiltered() : this.near);
  }

  showCursor(): void {
    for (const card of this.near) card.showCursor();
  }

  destroy(): void {
    cancelAnimationFrame(this.frame);
    this.listening.abort();
    this.sights.disconnect();
    this.sizes.disconnect();
    this.near.clear();
  }

  private draw(cards: Iterable<Card>): void {
    const scene = this.scene();
    if (!scene) return;
    this.legend.draw(scene.palette);
    for (const card of cards) card.draw(scene);
  }

  private scene(): Scene | undefined {
    const { trace, range, whole } = this.line;
    const columns = this.ruler.clientWidth;
    if (columns < 2) return undefined;
    const style = getComputedStyle(this.ruler);
    const ticks = ticksOf(trace.clock, range, columns);
    return {
      grid: { slices: trace.slices, range, end: whole[1], columns },
      gutter: parseFloat(style.getPropertyValue('--gutter')),
      ticks: ticks.map((tick) => ({ ...tick, fraction: this.line.fractionOf(tick.time) })),
      palette: paletteOf(style),
    };
  }

  private onSight(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      const card = this.cards.get(target);
      if (!card) continue;
      if (isIntersecting) this.near.add(card);
      else if (this.near.delete(card) && !this.isPrinting) card.destroy();
    }
    const cards = entries.flatMap(({ target }) => this.cards.get(target) ?? []);
    this.draw(cards.filter((card) => this.near.has(card)));
  }

  private unfiltered(): Card[] {
    return [...this.cards.values()].filter(({ element }) => !element.hidden);
  }

  private drawForPrint(): void {
    this.isPrinting = true;
    for (const card of this.unfiltered()) card.prepareToPrint();
    this.drawNow();
  }

  private tidy(): void {
    this.isPrinting = false;
    for (const card of this.cards.values()) if (!this.near.has(card)) card.destroy();
    this.request();
  }
}
