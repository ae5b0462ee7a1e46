// Saves and loads the specification. Whatever replaces the text is a step that Undo takes back.
import type { SpecFile } from '../api';
import { Failure } from '../client';
import { Cell } from '../core/cell';
import { el } from '../core/dom';
import type { Action } from '../core/notices';
import type { Studio } from '../core/studio';
import { type Draft, keepDraft } from './draft';

const withNewlines = (text: string) => text.replace(/\r\n?/g, '\n');

/** As the compiler reads a file: UTF-16 by its mark, else UTF-8, else Windows-1252. */
function decode(bytes: Uint8Array): string {
  const mark = bytes[0] * 256 + bytes[1];
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** The draft to go on with: one that has edits, or whose file is as it was. */
export function worthRestoring(draft: Draft | null, disk: SpecFile): Draft | null {
  return draft && (draft.text !== draft.saved || draft.revision === disk.revision) ? draft : null;
}

export class SpecDocument {
  readonly path: string | null;
  /** The text that was last read or written, or with no file, downloaded. */
  readonly saved: Cell<string>;
  private revision: string | null;
  private saving = Promise.resolve();

  constructor(
    private readonly studio: Studio,
    draft: Draft | null,
  ) {
    const { spec } = studio.session;
    this.path = spec.path;
    if (spec.path === null && draft?.name) studio.name.set(draft.name);
    this.saved = new Cell(draft?.saved ?? withNewlines(spec.text));
    this.revision = draft ? draft.revision : spec.revision;
    if (spec.error) studio.notices.error('file', spec.error);
    else if (draft && this.unsaved) studio.notices.tell('file', 'Your unsaved edits were kept.');

    // A draft is written in each pause, and as the page goes.
    let timer = 0;
    const soon = () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => this.keep(), 300);
    };
    studio.editor.text.watch(soon);
    this.saved.watch(soon);
    addEventListener('pagehide', () => this.keep());
    addEventListener('beforeunload', (event) => {
      if (this.unsaved) event.preventDefault();
    });
  }

  get name(): string {
    return this.studio.name.value;
  }

  get unsaved(): boolean {
    return this.studio.editor.text.value !== this.saved.value;
  }

  /** Each save waits for the revision that the last one gives. */
  save(): void {
    if (this.path === null) this.download();
    else this.saving = this.saving.then(() => this.write());
  }

  download(): void {
    const text = this.studio.editor.text.value;
    const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    el('a', { href, download: this.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (this.path === null) this.saved.set(text);
  }

  async load(file: File): Promise<void> {
    const { notices, session } = this.studio;
    try {
      const limit = session.limits.specBytes;
      if (file.size > limit) throw new Error(`it has over ${limit.toLocaleString('en')} bytes`);
      const text = decode(new Uint8Array(await file.arrayBuffer()));
      if (text.includes('\0')) throw new Error('it is not text');
      const target = this.path === null ? '' : ` Save will write it to ${this.name}.`;
      const name = this.path === null ? file.name : this.name;
      this.replace(text, `Loaded ${file.name}.${target}`, name);
    } catch (error) {
      notices.failure('file', `${file.name} was not loaded`, error);
    }
  }

  private replace(text: string, news: string, name = this.name): void {
    const { editor, notices } = this.studio;
    const put = (text: string, name: string) => {
      this.studio.name.set(name);
      editor.replaceAll(text);
    };
    const [before, formerName] = [editor.text.value, this.name];
    put(text, name);
    const back: Action = ['Bring back my text', () => put(before, formerName)];
    notices.tell('file', news, before.trim() && before !== editor.text.value ? [back] : []);
  }

  private async write(): Promise<void> {
    const { client, editor, notices } = this.studio;
    const text = editor.text.value;
    try {
      this.revision = (await client.save({ text, revision: this.revision })).revision;
      this.saved.set(text);
      notices.clear('file');
      notices.speak(`Saved ${this.name}`);
    } catch (error) {
      if (error instanceof Failure && error.disk) this.conflict(error.disk);
      else notices.failure('file', `${this.name} was not saved`, error, [this.downloading]);
    }
  }

  private conflict(disk: SpecFile): void {
    const overwrite = () => {
      this.revision = disk.revision;
      this.save();
    };
    const take = () => {
      this.revision = disk.revision;
      this.saved.set(withNewlines(disk.text));
      this.replace(disk.text, `Loaded ${this.name} as it is on disk.`);
    };
    this.studio.notices.error('file', `${this.name} has changed on disk, so it was not saved.`, [
      ['Overwrite it', overwrite],
      ['Load it', take],
      this.downloading,
    ]);
  }

  private get downloading(): Action {
    return ['Download mine', () => this.download()];
  }

  private keep(): void {
    const { editor, notices, session } = this.studio;
    const [file, revision] = [session.spec.id, this.revision];
    const [text, saved] = [editor.text.value, this.saved.value];
    if (
      !keepDraft({
        version: 1,
        file,
        name: this.name,
        text,
        saved,
        revision,
        editor: editor.store(),
      })
    ) {
      notices.tell('draft', 'This browser keeps no draft, so save before you reload.');
    }
  }
}
