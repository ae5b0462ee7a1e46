// The numbers of the text, to slide or to refine. A finding is shown only while it is true.
import { follow } from '../core/cell';
import { button, el, fill, setText, textInput } from '../core/dom';
import { reasonOf } from '../core/notices';
import type { Studio } from '../core/studio';
import { locate, writtenIn } from '../editor/numbers';
import { type Control, control } from './control';
import type { Refined, Refinement } from './model';
import { suggestionList } from './suggestions';

export function refinePanel(studio: Studio): HTMLElement {
  const { editor } = studio;
  const share = textInput({ value: '100', className: 'st-digits', inputMode: 'decimal' });
  const all = button('Refine all', () => void refine(), { className: 'st-primary' });
  const cancel = button('Cancel', () => stop(), { hidden: true });
  const status = el('p', { role: 'status', className: 'st-help' });
  const fault = el('pre', { role: 'alert', className: 'st-fault' });
  const [list, others, hint] = [el('div'), el('div', 'st-others'), el('p', 'st-help')];
  const controls: Control[] = [];
  const findings = new Map<number, { premise: string; refined: Refined }>();
  let running: AbortController | null = null;
  let asked = '';

  /** All that a finding for this number rests on, which leaves out its own digits. */
  function premise(index = -1): string {
    let text = editor.text.value;
    const spans = locate(studio.sound.value, text)?.[index] ?? [];
    for (const { from, to } of [...spans].sort((a, b) => b.from - a.from)) {
      text = `${text.slice(0, from)}?${text.slice(to)}`;
    }
    return JSON.stringify([text, studio.name.value, studio.data, share.value.trim()]);
  }

  function stop(): void {
    running?.abort();
    running = null;
    if (document.activeElement === cancel) all.focus();
    cancel.hidden = true;
    setText(status, '');
  }

  async function refine(index?: number): Promise<void> {
    stop();
    setText(fault, '');
    const { signal } = (running = new AbortController());
    asked = premise();
    cancel.hidden = false;
    setText(status, 'Refining…');
    try {
      const answer = await studio.settled();
      if (signal.aborted) return;
      if (!answer) throw new Error('The text must be checked, with no errors, to be refined.');
      if (!studio.ticked.length) throw new Error('Open a trace first.');
      const parameters = writtenIn(answer);
      const percent = share.value.trim().replace(/\s*%$/, '');
      const request = {
        text: answer.request.text,
        traces: answer.request.traces,
        parameters: index === undefined ? undefined : [parameters[index].id],
        share: percent === '' || Number(percent) === 100 ? undefined : `${percent}%`,
      };
      const found = (await studio.client.refine(request, signal)) as unknown as Refinement;
      if (signal.aborted) return;
      for (const refined of found.parameters) {
        const at = parameters.findIndex(({ id }) => id === refined.name);
        findings.set(at, { premise: premise(at), refined });
      }
      const { suggestions } = found;
      fill(
        others,
        suggestions.length > 0 && suggestionList(studio, answer, suggestions, () => all.focus()),
      );
      stop();
      show();
      if (index !== undefined) controls[index].element.scrollIntoView({ block: 'nearest' });
      const said = [
        ...found.parameters.map(({ summary }) => summary),
        ...suggestions.map(({ why }) => why),
      ];
      if (said.length) studio.notices.speak(said.join(' '));
      else setText(status, 'No number or other form was found.');
    } catch (error) {
      if (signal.aborted) return;
      stop();
      setText(fault, reasonOf(error));
    }
  }

  function show(): void {
    if (asked !== premise()) {
      stop();
      fill(others);
      setText(fault, '');
    }
    const [answer, text] = [studio.sound.value, editor.text.value];
    const [parameters, spans] = [writtenIn(answer), locate(answer, text)];
    for (const gone of controls.splice(parameters.length)) gone.element.remove();
    parameters.forEach((parameter, index) => {
      if (index === controls.length) {
        controls.push(control(studio, index, () => void refine(index)));
        list.append(controls[index].element);
      }
      const [finding, span] = [findings.get(index), spans?.[index][0]];
      const refined = finding && finding.premise === premise(index) ? finding.refined : null;
      controls[index].show(
        parameter,
        span && !parameter.isSet ? text.slice(span.from, span.to) : null,
        refined,
      );
    });
    goal.hidden = !answer?.checked.properties.length;
    hint.hidden = parameters.length > 0;
    setText(
      hint,
      goal.hidden
        ? 'Each time bound, threshold and count of a requirement gets a slider here.'
        : 'The text has no numbers. Refine all looks for other forms that fit the data.',
    );
  }

  share.setAttribute('aria-label', 'Share of triggers that must hold, in percent');
  share.oninput = show;
  const target = el('label', 'st-amount st-gap', 'Must hold on', share, '% of triggers');
  const goal = el('div', 'st-row st-middle', target, cancel, all);
  follow([editor.text, studio.answer, studio.traces, studio.unticked], show);
  return el('div', '', el('div', 'st-pad st-stack', goal, hint, status, fault), list, others);
}
