// The built program and a browser, with a scratch folder for their files.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';

import {Browser} from './browser.mjs';

export class Workshop {
  constructor(program) {
    this.program = resolve(program);
    this.folder = mkdtempSync(join(tmpdir(), 'demoscope-page-'));
    this.browser = new Browser(this.path('profile'));
    this.pages = 0;
  }

  path(name) { return join(this.folder, name); }

  write(name, contents) {
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  /** Throws, with what it said, if it fails. */
  demoscope(...words) {
    const env = {...process.env, XDG_DATA_HOME: this.folder, XDG_STATE_HOME: this.folder};
    return execFileSync(
        this.program, words.map(String), {cwd: this.folder, env, stdio: 'pipe', encoding: 'utf8'});
  }

  page(...words) {
    const file = this.path(`${++this.pages}.html`);
    this.demoscope('export', ...words, '-o', file);
    return file;
  }

  /** Red, green and blue of each pixel that `render` gives. */
  rendered(...words) {
    for (const name of ['picture.idx', 'picture.png'])
      this.demoscope('render', ...words, '-o', name);
    const png = readFileSync(this.path('picture.png'));
    const palette = png.subarray(png.indexOf('PLTE') + 4);
    const numbers = readFileSync(this.path('picture.idx'));
    return Buffer.alloc(3 * numbers.length)
        .map((_, at) => palette[3 * numbers[Math.floor(at / 3)] + at % 3]);
  }

  async expectPicture(tab, ...words) {
    await tab.settled();
    assert.ok(
        (await tab.pixels()).equals(this.rendered(...words)),
        `not the picture of ${words.join(' ')}`);
  }

  async close() {
    await this.browser.close();
    rmSync(this.folder, {recursive: true, maxRetries: 5});
  }
}

/** Runs each `test(shop, tab)`, or those whose names have the command's second argument in them. */
export async function runTests(tests) {
  const [program, wanted = ''] = process.argv.slice(2);
  const shop = new Workshop(program);
  const tab = await shop.browser.newTab();
  for (const [name, test] of Object.entries(tests).filter(([each]) => each.includes(wanted))) {
    try {
      await Promise.all([tab.resize(1400, 900), tab.prefer({})]);
      await test(shop, tab);
      assert.deepEqual(tab.faults.splice(0), []);
      console.log(`ok: ${name}`);
    } catch (error) {
      console.log(`FAILED: ${name}\n${error.stack}\n${tab.faults.splice(0).join('\n')}`);
      process.exitCode = 1;
    }
  }
  await shop.close();
}

/** Moves the first slider most of the way along. Gives the options that say the same. */
export async function moveFirstSlider(tab) {
  const slider = '#controls [type=range]';
  const before = await tab.value(slider);
  await tab.click(slider, 0.7);
  if (await tab.value(slider) === before) await tab.click(slider, 0.2);
  await tab.settled();
  const name = await tab.run(found => document.querySelector(found).name, slider);
  assert.notEqual(await tab.value(slider), before);
  return ['--set', `${name}=${await tab.value(slider)}`];
}
