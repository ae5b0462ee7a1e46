// Completes the columns of the traces, and the lets and consts of the text.
import type { Completion, CompletionSource } from '@codemirror/autocomplete';
import { declaredIn } from '../core/spelling';
import type { Studio } from '../core/studio';

export function namesOf(studio: Studio): Completion[] {
  const names = new Map<string, Completion>();
  for (const { name, spelling, kind } of studio.ticked.flatMap(({ columns }) => columns)) {
    if (spelling) names.set(name, { label: name, apply: spelling, detail: kind });
  }
  const answer = studio.answer.value;
  const declared = answer ? declaredIn(answer.request.text, answer.checked.tokens) : [];
  for (const { name, spelling, keyword } of declared) {
    names.set(name, { label: name, apply: spelling, detail: keyword });
  }
  return [...names.values()];
}

export function completeFrom(names: () => Completion[]): CompletionSource {
  return ({ state, pos, explicit }) => {
    const line = state.doc.lineAt(pos);
    const before = line.text
      .slice(0, pos - line.from)
      .replace(/`[^`]*`|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, (closed) => ' '.repeat(closed.length));
    const open = /[`"'#]|\/\//.exec(before);
    if (open?.[0] === '`') {
      // The spelling brings its own backticks.
      const typed = before.slice(open.index + 1).toLowerCase();
      const options = names().filter(({ label }) => label.toLowerCase().includes(typed));
      return { from: line.from + open.index, options, filter: false };
    }
    const [word] = /[\p{L}\p{N}_@]*$/u.exec(before) ?? [''];
    if (open || /^\d/.test(word) || (!word && !explicit)) return null;
    return { from: pos - word.length, options: names() };
  };
}
