export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;
}

/** The least of 1, 2 or 5 times a power of ten that is at least `step`. */
export function roundStep(step: number): number {
  const power = Math.floor(Math.log10(step));
  return [1, 2, 5, 10].map((m) => Number(`${m}e${power}`)).find((s) => s >= step) ?? step;
}

/** The decimal places that tell multiples of `step` apart. */
export function placesFor(step: number): number {
  return clamp(Math.ceil(-Math.log10(step) - 1e-9), 0, 100);
}

/** With no exponent, and no zeros at the end of a fraction. */
export function decimal(value: number, places: number): string {
  const text = Math.abs(value) < 1e21 ? value.toFixed(places) : BigInt(value).toString();
  return (text.includes('.') ? text.replace(/\.?0+$/, '') : text).replace(/^-0$/, '0');
}

/** Labels of at most seven characters, for the ticks of a vertical axis. */
export function tickLabels(ticks: number[]): string[] {
  const scaled = (unit: number, suffix: string) => (tick: number) =>
    tick === 0 ? '0' : `${Number((tick / unit).toPrecision(14))}${suffix}`;
  const exponent = (tick: number) =>
    tick === 0 ? '0' : Number(tick.toPrecision(14)).toExponential().replace('+', '');
  const fit = (labels: string[]) => labels.every((label) => label.length <= 7);
  const plain = ticks.map(scaled(1, ''));
  const forms = [scaled(1e9, 'G'), scaled(1e6, 'M'), scaled(1e3, 'k')];
  const large = Math.max(...ticks.map(Math.abs)) >= 1e6;
  const tried = [...(large ? forms.map((form) => ticks.map(form)) : []), plain];
  const short = tried.filter((labels) => !large || !labels.some((text) => /^-?0\./.test(text)));
  return [...short, ticks.map(exponent)].find(fit) ?? plain.map((text) => `…${text.slice(-6)}`);
}
