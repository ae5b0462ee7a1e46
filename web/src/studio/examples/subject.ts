// Finds the requirement that is being written.
import type { Studio } from '../core/studio';

export interface Subject {
  text: string;
  property: string;
  /** The name of the text's file, whose ending says how it is read. */
  file: string;
}

/** Or why there is none. With `keeps`, what was shown for an earlier text may stay, as stale. */
export type Focus = { subject: Subject } | { reason: string; keeps: boolean };

export function focusOf(studio: Studio): Focus {
  const { editor, progress } = studio;
  const [built, file] = [studio.building.value, studio.name.value];
  if (built?.gap) return { reason: 'The builder’s sentence is not complete.', keeps: false };
  if (built) return { subject: { text: built.text, property: built.name, file } };

  const [text, answer] = [editor.text.value, studio.answer.value];
  if (!text.trim()) return { reason: '', keeps: false };
  if (answer?.request.text !== text) {
    const failed = progress.value === 'failed';
    return { reason: failed ? 'Stale: the text was not checked.' : 'Updating…', keeps: true };
  }
  if (studio.faulty) return { reason: 'Stale: the text has errors.', keeps: true };
  const { properties } = answer.checked;
  const property = properties.filter(({ from }) => from <= editor.head).at(-1) ?? properties.at(0);
  if (!property) return { reason: '', keeps: false };
  return { subject: { text, property: property.name, file } };
}
