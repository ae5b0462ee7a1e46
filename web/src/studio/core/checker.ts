// Checks the text again whenever it, the traces or the view of them changes.
import type { CheckRequest, Checked } from '../api';
import { follow } from './cell';
import { latestOnly } from './latest';
import type { Studio } from './studio';

const blank: Checked = { diagnostics: [], tokens: [], properties: [], parameters: [], page: null };

/** The check of a large trace takes a while, and highlighting need not wait for it. */
function colourMeanwhile({ client, editor, progress }: Studio): void {
  let timer = 0;
  const colour = async () => {
    if (progress.value !== 'checking') return;
    const text = editor.text.value;
    // If this fails, so does the check, which says why.
    const tokens = await client.tokens(text).catch(() => null);
    if (tokens && text === editor.text.value) editor.highlight(tokens);
  };
  follow([editor.text], () => {
    clearTimeout(timer);
    timer = window.setTimeout(colour, 250);
  });
}

export function keepChecking(studio: Studio): void {
  const { client, editor, notices } = studio;

  const send = (request: CheckRequest, signal: AbortSignal) =>
    request.text.trim() ? client.check(request, signal) : Promise.resolve(blank);

  const ask = latestOnly(send, {
    answered(checked, request, overtaken) {
      // A drag overtakes nearly every answer. The plots follow it, while the verdict says "checking".
      if (overtaken && !editor.dragging) return;
      const answer = { request, checked };
      if (!checked.diagnostics.some(({ severity }) => severity === 'error')) {
        studio.sound.set(answer);
      }
      studio.answer.set(answer);
      if (overtaken) return;
      editor.annotate(checked);
      notices.clear('check');
      studio.progress.set('done');
    },
    failed(error) {
      studio.progress.set('failed');
      notices.failure('check', 'The text was not checked', error, [['Try again', check]]);
    },
  });

  function check(): void {
    studio.progress.set('checking');
    ask({
      text: editor.text.value,
      traces: studio.tickedIds,
      window: studio.window.value,
      key: studio.key.value,
    });
  }

  const { name, traces, unticked, window: zoom, key } = studio;
  follow([editor.text, name, traces, unticked, zoom, key], check);
  colourMeanwhile(studio);
}
