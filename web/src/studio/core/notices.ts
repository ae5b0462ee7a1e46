// Messages under the header. Each topic shows only its latest.
import { Failure } from '../client';
import { button, el } from './dom';

export type Action = [label: string, act: () => void];

export function reasonOf(error: unknown): string {
  if (error instanceof Failure && error.code === 'unreachable') {
    return 'vigil studio does not answer. Your text is still here, and Download keeps a copy.';
  }
  return error instanceof Error ? error.message : String(error);
}

export class Notices {
  private readonly errors = el('div', { role: 'alert' });
  private readonly news = el('div', { role: 'status' });
  private readonly spoken = el('div', { role: 'status', className: 'st-unseen' });
  private readonly shown = new Map<string, HTMLElement>();
  readonly element = el('div', 'st-notices', this.errors, this.news, this.spoken);

  tell(topic: string, text: string, actions: Action[] = []): void {
    this.news.append(this.notice(topic, 'st-notice', text, actions));
  }

  error(topic: string, text: string, actions: Action[] = []): void {
    this.errors.append(this.notice(topic, 'st-notice st-bad', text, actions));
  }

  failure(topic: string, what: string, error: unknown, actions: Action[] = []): void {
    this.error(topic, `${what}: ${reasonOf(error)}`, actions);
  }

  /** For a screen reader alone, where the page itself shows what happened. */
  speak(text: string): void {
    this.spoken.replaceChildren(el('p', '', text));
  }

  clear(topic: string): void {
    this.shown.get(topic)?.remove();
    this.shown.delete(topic);
  }

  private notice(topic: string, className: string, text: string, actions: Action[]): HTMLElement {
    this.clear(topic);
    const choose = ([label, act]: Action) =>
      button(label, () => {
        this.clear(topic);
        act();
      });
    const dismiss = button('×', () => this.clear(topic), {
      className: 'st-quiet',
      ariaLabel: 'Dismiss',
    });
    const notice = el('div', className, el('p', '', text), ...actions.map(choose), dismiss);
    this.shown.set(topic, notice);
    return notice;
  }
}
