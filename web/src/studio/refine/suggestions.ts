// Other scopes and patterns that fit the data.
import { button, el } from '../core/dom';
import type { Answer, Studio } from '../core/studio';
import type { Edit } from '../editor/editor';
import type { Suggestion } from './model';

/** The same words may stand in a comment too, so they are sought where the property is. */
function editsOf({ request, checked }: Answer, { property, entry, new_entry }: Suggestion): Edit[] {
  const place = checked.properties.find(({ name }) => name === property);
  const from = place ? request.text.lastIndexOf(entry, place.from) : -1;
  return from < 0 ? [] : [{ from, to: from + entry.length, insert: new_entry }];
}

/** `answer` is the check of the text that they were made for. */
export function suggestionList(
  studio: Studio,
  answer: Answer,
  suggestions: Suggestion[],
  applied: () => void,
): HTMLElement {
  const items = suggestions.map((suggestion) => {
    const edits = editsOf(answer, suggestion);
    const apply = () => {
      if (studio.editor.text.value !== answer.request.text) return;
      studio.editor.change(...edits);
      applied();
    };
    return el(
      'li',
      'st-stack',
      el('p', '', el('strong', '', `${suggestion.property}, ${suggestion.kind}: `), suggestion.why),
      el('pre', 'st-sentence', suggestion.text),
      edits.length > 0 && el('div', '', button('Apply this', apply)),
    );
  });
  const list = el('ul', { className: 'st-suggestions', ariaLabel: 'Suggestions' }, ...items);
  return el('div', 'st-pad st-stack', el('h3', '', 'Other forms that fit the data'), list);
}
