// Strings reach the document only as text nodes and as the values of fixed attributes.

export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function withAttributes<E extends Element>(element: E, values: Record<string, string>): E {
  for (const [name, value] of Object.entries(values)) element.setAttribute(name, value);
  return element;
}

export function button(className: string, text: string, act: () => void): HTMLButtonElement {
  const element = el('button', className, text);
  element.type = 'button';
  element.addEventListener('click', act);
  return element;
}

export function headerCell(scope: 'row' | 'col', ...children: (Node | string)[]): HTMLElement {
  return withAttributes(el('th', '', ...children), { scope });
}

/** A box that scrolls if its table is too large, by keyboard too. */
export function scroller(label: string, ...children: Node[]): HTMLElement {
  const box = el('div', 'vg-scroll', ...children);
  return withAttributes(box, { role: 'group', 'aria-label': label, tabindex: '0' });
}

/** Leaves equal text alone, and so a selection in it. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes or drops parts until there are `count`. The others stay, with their focus. */
export function resize<Part extends { element: HTMLElement; destroy?(): void }>(
  parts: Part[],
  count: number,
  parent: HTMLElement,
  make: (index: number) => Part,
): void {
  for (const part of parts.splice(count)) {
    part.destroy?.();
    part.element.remove();
  }
  while (parts.length < count) {
    const part = make(parts.length);
    parts.push(part);
    parent.append(part.element);
  }
}

/** Tells whether data differs from what it was last given. */
export function changeDetector(): (data: unknown) => boolean {
  let last: string | undefined;
  return (data) => last !== (last = JSON.stringify(data));
}

export function percent(fraction: number): string {
  return `${100 * fraction}%`;
}
