// Builds elements. A string always becomes a text node, so no text can turn into markup.

export type Child = Node | string | null | undefined | false;
type Tags = HTMLElementTagNameMap;
type Props<K extends keyof Tags> = Partial<Omit<Tags[K], 'style' | 'innerHTML' | 'outerHTML'>>;

const present = (child: Child): child is Node | string => Boolean(child);

/** A string for `props` is the class. */
export function el<K extends keyof Tags>(
  tag: K,
  props: Props<K> | string = '',
  ...children: Child[]
): Tags[K] {
  const element = document.createElement(tag);
  if (typeof props !== 'string') {
    // Not every browser reflects these properties in their attributes.
    for (const [name, value] of Object.entries(props)) {
      if (name === 'role' || name.startsWith('aria')) {
        element.setAttribute(name.replace(/^aria/, 'aria-').toLowerCase(), String(value));
      } else Object.assign(element, { [name]: value });
    }
  } else if (props) element.className = props;
  element.append(...children.filter(present));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter(present));
}

/** Leaves equal text alone, so that a live region does not repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(text: string, onclick: () => void, props: Props<'button'> = {}) {
  return el('button', { type: 'button', onclick, ...props }, text);
}

export function textInput(props: Props<'input'> = {}): HTMLInputElement {
  return el('input', { autocomplete: 'off', autocapitalize: 'off', spellcheck: false, ...props });
}

/** A control under its label. */
export function field(label: string, control: HTMLElement, className = ''): HTMLLabelElement {
  // Otherwise the name of a list would take in the text of its options.
  if (!control.hasAttribute('aria-label')) control.setAttribute('aria-label', label);
  return el('label', `st-field ${className}`, el('span', '', label), control);
}

export function option(value: string, label: string = value): HTMLOptionElement {
  return el('option', { value }, label);
}

/** Asks for files. */
export function filePicker(props: Props<'input'>, take: (files: File[]) => void) {
  const input = el('input', { type: 'file', hidden: true, ...props });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = '';
    take(files);
  };
  return input;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
