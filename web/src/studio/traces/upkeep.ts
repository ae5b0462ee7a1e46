// Keeps the list of traces true: a file may change, and the text may say how it is to be read.
import { follow } from '../core/cell';
import { latestOnly } from '../core/latest';
import type { Studio } from '../core/studio';

const PAUSE_MS = 300;

export function keepDescribing(studio: Studio): void {
  const { client, editor, traces } = studio;
  const ask = latestOnly(({ text }: { text: string }, signal) => client.traces(text, signal), {
    answered(found, { text }, overtaken) {
      if (!found || overtaken) return;
      studio.declaring = text;
      // Traces may have come or gone meanwhile.
      const now = traces.value.map((old) => {
        return found.find(({ id, revision }) => id === old.id && revision !== old.revision) ?? old;
      });
      if (now.some((trace, at) => trace !== traces.value[at])) traces.set(now);
    },
    // So does the check, which says why.
    failed() {},
  });
  const describe = () => ask({ text: editor.text.value });

  let timer = 0;
  follow([editor.text, studio.name], () => {
    clearTimeout(timer);
    timer = window.setTimeout(describe, PAUSE_MS);
  });
  addEventListener('focus', describe);
  // The text may have changed while a trace was on its way.
  let count = traces.value.length;
  traces.watch(({ length }) => {
    if (length > count) describe();
    count = length;
  });
}

/** A reload must not bring back into the verdict a trace that was left out. */
export function rememberTicks({ unticked }: Studio): void {
  // Ids start again with each run, and so does the token in the address.
  const key = `vigil.studio.unticked.1${location.search}`;
  try {
    unticked.set(new Set(JSON.parse(sessionStorage.getItem(key) ?? '[]') as string[]));
  } catch {
    // All stay ticked.
  }
  unticked.watch((ids) => {
    try {
      sessionStorage.setItem(key, JSON.stringify([...ids]));
    } catch {
      // The browser keeps nothing.
    }
  });
}

/** The declarations that all the ticked traces need, and the text lacks. */
export function missingDeclarations({ ticked, editor }: Studio): string[] {
  const lines = editor.text.value.split('\n');
  return (ticked[0]?.needs ?? []).filter(
    (line) => !lines.includes(line) && ticked.every(({ needs }) => needs.includes(line)),
  );
}
