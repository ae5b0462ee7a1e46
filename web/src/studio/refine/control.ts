// One number of the text: its slider, its field, and what refining it found.
import type { Parameter } from '../api';
import { button, el, fill, setText, textInput } from '../core/dom';
import { NUMBER } from '../core/spelling';
import type { Studio } from '../core/studio';
import { type Handle, editsFor } from '../editor/numbers';
import { bar, edgesOf, rangeList } from './bar';
import { forcedBy } from './forced';
import type { Refined } from './model';
import { type Scale, digitsOn, scaleFor } from './scale';

export interface Control {
  element: HTMLElement;
  /** `digits` are the parameter's in the present text, or null if they cannot be edited now. */
  show(parameter: Parameter, digits: string | null, refined: Refined | null): void;
}

export function control(studio: Studio, index: number, refine: () => void): Control {
  const { editor } = studio;
  const [role, context, owners] = [el('strong'), el('code'), el('span', 'st-help')];
  const slider = el('input', { type: 'range', className: 'st-full' });
  const entry = textInput({ className: 'st-digits' });
  const unit = el('span', 'st-help');
  const [chart, finding] = [el('div', 'st-full'), el('div', 'st-stack st-full')];
  const ranges = el('div');
  const go = button('Refine', refine);
  const element = el(
    'div',
    { className: 'st-control', role: 'group' },
    el('div', 'st-what', role, owners, context),
    el('div', 'st-amount', entry, unit, go),
    slider,
    chart,
    finding,
  );
  let scale: Scale | null = null;
  let shown: Refined | null = null;
  let first = '';
  let summary: HTMLElement | null = null;
  let apply: HTMLElement | null = null;
  let gesture: Handle | null = null;

  const handle = () => ({ answer: studio.sound.value, index });
  const set = (digits: string) => {
    const edits = editsFor(handle(), editor.text.value, digits);
    if (edits.length) editor.change(...edits);
  };
  slider.oninput = () => {
    if (!scale) return;
    gesture ??= handle();
    const edits = editsFor(gesture, editor.text.value, digitsOn(scale, slider.valueAsNumber));
    if (edits.length) editor.drag(gesture, edits);
  };
  // Keys that are pressed one after another are one gesture too.
  slider.onpointerdown =
    slider.onpointerup =
    slider.onblur =
      () => {
        gesture = null;
        editor.release();
      };
  entry.onchange = () => {
    const valid = NUMBER.test(entry.value.trim());
    entry.setCustomValidity(valid ? '' : 'Give a number, such as 5 or 0.25.');
    if (entry.reportValidity()) set(entry.value.trim());
  };

  function describe(refined: Refined | null): void {
    const value = refined?.value ?? null;
    const applied = () => {
      set(value ?? '');
      entry.focus({ preventScroll: true });
    };
    const label = `Apply ${value} ${refined?.unit}`.trim();
    apply = value === null ? null : button(label, applied, { className: 'st-primary' });
    summary = refined && el('p', 'st-summary', refined.summary);
    fill(
      finding,
      refined && el('div', 'st-row st-middle', summary, apply),
      refined && ranges,
      refined?.meaning && el('p', 'st-help', refined.meaning),
      refined?.forced_by && forcedBy(studio, refined.forced_by),
    );
  }

  function show(parameter: Parameter, digits: string | null, refined: Refined | null): void {
    const label = `${parameter.role} in ${parameter.context}`;
    element.setAttribute('aria-label', label);
    slider.setAttribute('aria-label', `Slide the ${label}`);
    entry.setAttribute('aria-label', `Value of the ${label}`);
    setText(role, parameter.role);
    setText(context, parameter.context);
    setText(owners, parameter.isSet ? 'fixed by --set' : parameter.properties.join(', '));
    setText(unit, parameter.unit);
    slider.disabled = entry.disabled = digits === null;
    go.setAttribute('aria-disabled', String(studio.faulty || !studio.ticked.length));

    const text = digits ?? parameter.digits;
    const value = Number(text.replace(/\s/g, '').replace(',', '.'));
    const outside = !scale || value < scale.min || value >= scale.max;
    if (!scale || (!gesture && outside) || (refined && refined !== shown)) {
      const marks = edgesOf(refined?.ranges ?? []);
      scale = scaleFor({ ...parameter, value }, studio.sound.value?.checked.page, marks);
      Object.assign(slider, { min: scale.min, max: scale.max, step: scale.step });
    }
    if (refined !== shown) {
      [shown, first] = [refined, text];
      describe(refined);
    }
    slider.value = String(value);
    slider.setAttribute('aria-valuetext', `${text} ${parameter.unit}`.trim());
    if (entry.defaultValue !== text) {
      entry.value = entry.defaultValue = text;
      entry.setCustomValidity('');
    }
    fill(chart, refined && bar(refined.ranges, scale, value, parameter.unit));
    fill(ranges, refined && rangeList(refined.ranges, value));
    // The ranges stay true as this number moves, but the summary is of the value that was refined.
    if (summary) summary.hidden = text !== first;
    if (apply) apply.hidden = digits === null || text === refined?.value;
  }

  return { element, show };
}
