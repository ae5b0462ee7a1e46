// Keeps the text and its history across a reload, in this tab's own storage.

export interface Draft {
  version: 1;
  /** SpecFile.id */
  file: string;
  text: string;
  /** The text and the revision of the file on which the edits were made. */
  saved: string;
  revision: string | null;
  /** That of the file which was loaded, if the command named none. */
  name?: string;
  /** The editor's state. */
  editor?: unknown;
}

const KEY = 'vigil.studio.draft';

export function recallDraft(file: string): Draft | null {
  try {
    const draft = JSON.parse(sessionStorage.getItem(`${KEY}:${file}`) ?? 'null') as Draft | null;
    return draft?.version === 1 ? draft : null;
  } catch {
    return null;
  }
}

/** Whether the browser took it. The history is left out if there is no room. */
export function keepDraft(draft: Draft): boolean {
  return [draft, { ...draft, editor: undefined }].some((attempt) => {
    try {
      sessionStorage.setItem(`${KEY}:${draft.file}`, JSON.stringify(attempt));
      return true;
    } catch {
      return false;
    }
  });
}
