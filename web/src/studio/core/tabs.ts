// Panels of which one is shown. The arrow keys, Home and End move between their tabs.
import { button, el } from './dom';

export interface Tabs {
  element: HTMLElement;
  /** The line of the tabs, which has room for more. */
  bar: HTMLElement;
  show(title: string, focus?: boolean): void;
}

export function tabs(label: string, panels: Record<string, HTMLElement>): Tabs {
  const titles = Object.keys(panels);
  const pairs = Object.entries(panels).map(([title, content]) => {
    const tab = button(title, () => show(title), { role: 'tab', id: `tab-${title}` });
    const panel = el('div', { role: 'tabpanel', id: `panel-${title}` }, content);
    tab.setAttribute('aria-controls', panel.id);
    panel.setAttribute('aria-labelledby', tab.id);
    return { title, tab, panel };
  });
  let current = 0;

  function show(wanted: string, focus = false): void {
    current = titles.indexOf(wanted);
    for (const { title, tab, panel } of pairs) {
      const shown = title === wanted;
      tab.setAttribute('aria-selected', String(shown));
      tab.tabIndex = shown ? 0 : -1;
      panel.hidden = !shown;
      if (shown && focus) tab.focus();
    }
  }

  const list = el('div', { role: 'tablist', ariaLabel: label }, ...pairs.map(({ tab }) => tab));
  list.onkeydown = (event) => {
    const moves = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const next = moves[event.key as keyof typeof moves];
    show(titles[(next + titles.length) % titles.length], true);
  };
  show(titles[0]);
  const bar = el('div', 'st-tabbar', list);
  return { bar, element: el('div', 'st-tabs', bar, ...pairs.map(({ panel }) => panel)), show };
}
