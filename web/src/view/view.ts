import '../tokens.css';
import type { Page } from '../model';
import type { View, ViewOptions } from './options';

export type { Range, ThresholdMove, View, ViewOptions } from './options';

/** Draws a page in place of the element's children. */
export function mountView(element: HTMLElement, page: Page, options: ViewOptions = {}): View {
  const update = (next: Page) => {
    element.textContent = options.heading ? `${next.spec}: ${next.summary}` : next.summary;
  };
  update(page);
  return { update, showTrace() {}, zoom() {}, showProperty() {}, destroy() {} };
}
