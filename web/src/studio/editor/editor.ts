// The text of the specification, in CodeMirror. Tab is left to the browser, so it is no trap.
import { type Completion, autocompletion } from '@codemirror/autocomplete';
import * as commands from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Checked, Span, Token } from '../api';
import { Cell } from '../core/cell';
import { completeFrom } from './complete';
import { highlighting, setTokens } from './highlight';

export type Edit = Span & { insert: string };

const STORED = { history: commands.historyField };

// The history joins neighbouring edits that are close in time, so a gesture's all bear this time.
const GESTURE_TIME = 1e6;

export class Editor {
  readonly text: Cell<string>;
  /** It counts the moves of the cursor, and the times that the editor took the focus. */
  readonly moves = new Cell(0);
  /** What can be completed. */
  names: () => Completion[] = () => [];
  private readonly view: EditorView;
  private gesture: object | null = null;

  /** `stored` is what `store` gave. If it can be read, it takes the place of `text`. */
  constructor(text: string, stored?: unknown) {
    const extensions = this.extensions();
    let state = EditorState.create({ doc: text, extensions });
    try {
      if (stored) state = EditorState.fromJSON(stored, { extensions }, STORED);
    } catch {
      // Only the history is lost.
    }
    this.view = new EditorView({ state });
    this.text = new Cell(state.doc.toString());
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  get dragging(): boolean {
    return this.gesture !== null;
  }

  get canUndo(): boolean {
    return commands.undoDepth(this.view.state) > 0;
  }

  get canRedo(): boolean {
    return commands.redoDepth(this.view.state) > 0;
  }

  /** The offset of the cursor. */
  get head(): number {
    return this.view.state.selection.main.head;
  }

  /** The text with its history, as JSON. */
  store(): unknown {
    return this.view.state.toJSON(STORED);
  }

  /** One step of the history. */
  change(...changes: Edit[]): void {
    this.gesture = null;
    const annotations = commands.isolateHistory.of('full');
    const effects = EditorView.scrollIntoView(changes[0]?.from ?? 0);
    // Scrolling would move the whole of a narrow page from under the finger.
    const { scrollHeight, clientHeight } = this.view.scrollDOM;
    const scrolls = scrollHeight > clientHeight && matchMedia('(min-width: 900px)').matches;
    this.view.dispatch({ changes, annotations, effects: scrolls ? effects : [] });
  }

  /** The cursor follows. */
  append(insert: string): void {
    const end = this.view.state.doc.length;
    this.change({ from: end, to: end, insert });
    this.view.dispatch({ selection: { anchor: this.view.state.doc.length } });
  }

  replaceAll(text: string): void {
    this.change({ from: 0, to: this.view.state.doc.length, insert: text });
  }

  /** Edits with the same `gesture` make one step of the history, until `release`. */
  drag(gesture: object, changes: Edit[]): void {
    const first = gesture === this.gesture ? [] : [commands.isolateHistory.of('before')];
    this.gesture = gesture;
    this.view.dispatch({ changes, annotations: [...first, Transaction.time.of(GESTURE_TIME)] });
  }

  release(): void {
    this.gesture = null;
  }

  undo(): void {
    this.gesture = null;
    commands.undo(this.view);
  }

  redo(): void {
    this.gesture = null;
    commands.redo(this.view);
  }

  select({ from, to }: Span): void {
    const selection = { anchor: this.clamp(from), head: this.clamp(to) };
    this.view.dispatch({ selection, scrollIntoView: true });
    this.view.focus();
  }

  highlight(tokens: Token[]): void {
    this.view.dispatch({ effects: setTokens.of(tokens) });
  }

  /** The answer must be for the present text. */
  annotate({ diagnostics, tokens }: Checked): void {
    const marks = diagnostics.flatMap(({ severity, place, message, help }) => {
      if (!place) return [];
      const [from, to] = [this.clamp(place.from), this.clamp(place.to)];
      return [{ severity, from, to, message: help ? `${message}\n${help}` : message }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, marks), { effects: setTokens.of(tokens) });
  }

  private clamp(offset: number): number {
    return Math.min(offset, this.view.state.doc.length);
  }

  private extensions(): Extension {
    return [
      lineNumbers(),
      commands.history(),
      keymap.of([...commands.defaultKeymap, ...commands.historyKeymap]),
      autocompletion({ override: [completeFrom(() => this.names())], icons: false }),
      highlighting,
      placeholder('Type a requirement here, or build one below.'),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Specification text' }),
      // A dropped file is the page's to open.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => {
        const { docChanged, state, transactions } = update;
        if (transactions.some((step) => step.annotation(Transaction.userEvent))) this.release();
        if (docChanged) this.text.set(state.doc.toString());
        if (update.selectionSet || (update.focusChanged && update.view.hasFocus)) {
          this.moves.set(this.moves.value + 1);
        }
      }),
    ];
  }
}
