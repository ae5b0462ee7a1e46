// What the tests of the studio share.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Starts `vigil studio` in a folder. Gives its address, and the way to end it. */
export async function serve(vigil, folder, words) {
  const stdio = ['ignore', 'pipe', 'pipe'];
  const child = spawn(vigil, ['studio', ...words], { cwd: folder, stdio });
  const closed = once(child, 'close');
  let said = '';
  child.stderr.on('data', (piece) => (said += piece));
  const stop = () => {
    child.kill();
    return closed;
  };
  for await (const line of createInterface(child.stdout)) {
    const [address] = /http:\/\/127\.0\.0\.1:\S+/.exec(line) ?? [];
    if (address) return { address, stop };
  }
  await closed;
  return assert.fail(`vigil studio did not start: ${said}`);
}

/** The parts of the page, by the names that a screen reader gives them. */
export function studioOf(page) {
  const named = (role, name) => page.getByRole(role, { name, exact: typeof name === 'string' });
  const editor = named('textbox', 'Specification text');
  return {
    named,
    editor,
    press: (name) => named('button', name).click(),
    turnTo: (name) => named('tab', name).click(),
    /** In one step, since highlighting may redraw a line between finding it and reading it. */
    text: () =>
      editor.evaluate((box) =>
        [...box.querySelectorAll('.cm-line')].map((line) => line.textContent).join('\n'),
      ),
    /** The group of a number's slider, by a part of its name. */
    number: (name) => page.getByRole('tabpanel', { name: 'Refine' }).getByRole('group', { name }),
    /** Waits for the verdict of the present text, and gives its words. */
    async verdict(state) {
      const settled = page.locator(`#verdict[aria-busy=false][data-state=${state}]`);
      await settled.waitFor();
      return settled.textContent();
    },
    /** Waits until an element has this text. */
    shows: (locator, hasText) => locator.filter({ hasText }).first().waitFor(),
    async write(text) {
      await editor.focus();
      await page.keyboard.press('Control+a');
      await page.keyboard.insertText(text);
    },
    /** Each file is a name and its text. */
    async drop(...files) {
      const dataTransfer = await page.evaluateHandle((files) => {
        const transfer = new DataTransfer();
        for (const [name, text] of files) transfer.items.add(new File([text], name));
        return transfer;
      }, files);
      await page.dispatchEvent('main', 'dragover', { dataTransfer });
      await page.getByText('Drop traces').dispatchEvent('drop', { dataTransfer });
    },
  };
}
