// The studio's page: it makes what the panels share, and lays them out.
import '../tokens.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/editor.css';
import './styles/panels.css';
import './styles/refine.css';
import './styles/examples.css';
import './styles/mine.css';
import type { Session } from './api';
import { Client } from './client';
import { builderPanel } from './builder/panel';
import { follow } from './core/cell';
import { keepChecking } from './core/checker';
import { el, fill } from './core/dom';
import { Notices } from './core/notices';
import { Studio } from './core/studio';
import { tabs } from './core/tabs';
import { recallDraft } from './editor/draft';
import { Editor } from './editor/editor';
import { SpecDocument, worthRestoring } from './editor/file';
import { editorPanel } from './editor/panel';
import { examplesPanel } from './examples/panel';
import { minePanel } from './mine/panel';
import { meaningPanel } from './panels/meaning';
import { plotsPanel } from './panels/plots';
import { verdictPanel } from './panels/verdict';
import { refinePanel } from './refine/panel';
import { acceptDrops, upload } from './traces/open';
import { tracesPanel } from './traces/panel';
import { rowLink, tablePanel } from './traces/table';
import { keepDescribing, rememberTicks } from './traces/upkeep';

/** The panels beside the text. */
function tools(studio: Studio): HTMLElement {
  const set = tabs('Tools', {
    Build: builderPanel(studio, () => set.show('Refine', true)),
    Refine: refinePanel(studio),
    Meaning: meaningPanel(studio),
    Mine: minePanel(studio),
  });
  if (studio.editor.text.value.trim()) set.show('Refine');
  return el('section', { className: 'st-card st-toolbox', ariaLabel: 'Tools' }, set.element);
}

/** The views of the traces. */
function views(studio: Studio): HTMLElement {
  const set = tabs('Views', { Plots: plotsPanel(studio), Table: tablePanel(studio) });
  // Until there is something to plot, the rows are the more useful.
  let waiting = !studio.editor.text.value.trim();
  if (waiting) set.show('Table');
  studio.sound.watch((answer) => {
    if (!waiting || !answer?.checked.page) return;
    waiting = false;
    set.show('Plots');
  });
  studio.row.watch((picked) => picked?.reveal && set.show('Table', true));
  const section = el('section', { className: 'st-views', ariaLabel: 'Views' }, set.element);
  set.bar.append(rowLink(studio));
  follow([studio.traces], () => (section.hidden = !studio.traces.value.length));
  return section;
}

function start(root: HTMLElement, client: Client, session: Session): void {
  const draft = worthRestoring(recallDraft(session.spec.id), session.spec);
  const editor = new Editor(draft?.text ?? session.spec.text, draft?.editor);
  const studio = new Studio(client, session, editor, new Notices());
  const file = new SpecDocument(studio, draft);
  rememberTicks(studio);

  const take = async (files: File[]) => {
    const specs = files.filter(({ name }) => /\.(vigil|partrap)$/i.test(name));
    const traces = files.filter((each) => !specs.includes(each));
    // The specification may say how the traces are to be read.
    for (const spec of specs) await file.load(spec);
    await upload(studio, traces);
  };

  const title = el('h1', '', 'vigil ', el('span', '', 'studio'));
  fill(
    root,
    el(
      'header',
      'st-top',
      el('div', 'st-bannerline', title, verdictPanel(studio)),
      studio.notices.element,
    ),
    el(
      'main',
      'st-main',
      tracesPanel(studio, take),
      el('div', 'st-side', editorPanel(studio, file), tools(studio)),
      examplesPanel(studio),
      views(studio),
    ),
    acceptDrops(take),
  );
  keepChecking(studio);
  keepDescribing(studio);
}

const root = document.getElementById('app') ?? document.body;
root.classList.add('st-app');
const client = new Client(new URLSearchParams(location.search).get('token') ?? '');
client.session().then(
  (session) => start(root, client, session),
  (error: Error) => {
    const text = `The studio could not start: ${error.message}. Open the address that it printed.`;
    fill(root, el('p', { role: 'alert', className: 'st-pad st-fault' }, text));
  },
);
