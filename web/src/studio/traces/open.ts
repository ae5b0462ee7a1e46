// Adds traces to the list, and takes them off it.
import type { Trace } from '../api';
import { el } from '../core/dom';
import type { Studio } from '../core/studio';

export const faultOf = (trace: Trace) => trace.messages.find(({ level }) => level === 'error');

export function tick(studio: Studio, id: string, ticked: boolean): void {
  const unticked = new Set(studio.unticked.value);
  if (ticked) unticked.delete(id);
  else unticked.add(id);
  studio.unticked.set(unticked);
}

/** One that is at fault is listed with its error, but not checked until it is ticked. */
export function admit(studio: Studio, trace: Trace): void {
  const fault = faultOf(trace);
  if (fault) tick(studio, trace.id, false);
  studio.traces.set([...studio.traces.value, trace]);
  studio.notices.speak(fault ? fault.text : `Opened ${trace.name}`);
}

export async function upload(studio: Studio, files: File[]): Promise<void> {
  const { client, notices, session } = studio;
  const limit = session.limits.uploadBytes;
  for (const file of files) {
    const topic = `upload ${file.name}`;
    try {
      if (file.size > limit) {
        throw new Error(
          `it has over ${limit.toLocaleString('en')} bytes. Name it on the command line instead.`,
        );
      }
      notices.tell(topic, `Reading ${file.name}…`);
      admit(studio, await client.upload(file.name, file, undefined, studio.editor.text.value));
      notices.clear(topic);
    } catch (error) {
      notices.failure(topic, `${file.name} was not opened`, error);
    }
  }
}

export async function remove(studio: Studio, trace: Trace): Promise<void> {
  // It goes from the page first, so that no later check names a trace that the server has dropped.
  studio.traces.set(studio.traces.value.filter(({ id }) => id !== trace.id));
  try {
    await studio.client.remove(trace.id);
    studio.notices.speak(`Removed ${trace.name}`);
  } catch (error) {
    studio.traces.set([...studio.traces.value, trace]);
    studio.notices.failure('remove', `${trace.name} was not removed`, error);
  }
}

/** Lets files be dropped anywhere on the page. Returns the veil that says so. */
export function acceptDrops(take: (files: File[]) => void): HTMLElement {
  const hint = el('p', '', 'Drop traces, or a specification');
  const veil = el('div', { className: 'st-veil', hidden: true }, hint);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.ondragleave = () => (veil.hidden = true);
  addEventListener('drop', (event) => {
    veil.hidden = true;
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  });
  return veil;
}
