// What a reader's gestures cost, on the inputs that tests/bench/tenfold.py writes:
// node tenfold.mjs PROGRAM FOLDER. Each figure is CPU milliseconds in the browser's renderer, with
// its worker, layout and painting.
import {resolve} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';

import {Workshop} from './workshop.mjs';

const REPEATS = 6;
const [program, folder] = process.argv.slice(2);
const shop = new Workshop(program);
const tab = await shop.browser.newTab();

/** The renderers' CPU time so far, once they have come to rest. It moves in steps of 10 ms. */
async function timeAtRest() {
  for (let before = -Infinity;; await pause(350)) {
    const {processInfo} = await shop.browser.send('SystemInfo.getProcessInfo');
    const now = processInfo.filter(({type}) => type === 'renderer')
                    .reduce((sum, {cpuTime}) => sum + 1000 * cpuTime, 0);
    if (now - before < 11) return now;
    before = now;
  }
}

/** Runs in the page. Asking from outside would cost it more than many a gesture does. */
async function cameToRest() {
  do {
    await new Promise(done => setTimeout(done, 40));
  } while (window.counts.asked > window.counts.answered ||
           !document.querySelector('#screen[aria-busy=false]'));
}

async function costOf(gesture, repeats = REPEATS) {
  const before = await timeAtRest();
  for (let turn = 0; turn < repeats; ++turn) {
    await gesture(turn);
    await tab.run(cameToRest);
  }
  return Math.round((await timeAtRest() - before) / repeats);
}

function seek(frame) {
  return tab.run(value => {
    Object.assign(document.querySelector('#frame'), {value}).dispatchEvent(new Event('input'));
  }, frame);
}

console.log('| Page | Start | Seek | Point | Tweak |\n|---|--:|--:|--:|--:|');
for (const input of ['cart%.lua', 'table%.lua', 'controls%.lua', 'tass%.asm', 'events%.json']) {
  for (const name of [1, 10].map(size => input.replace('%', size))) {
    const file = shop.page(resolve(folder, name));
    const start = await costOf(() => tab.load(file, 'frame=3'), 1);
    const seeking = await costOf(turn => seek(10 + turn * 3 % 7));
    const {x, y} = await tab.point('#picture', 0.02, 0.02);
    const pointing = await costOf(turn => tab.hover({x: x + 20 * turn, y: y + 20 * turn}));
    await tab.hover({x: 1, y: 1});
    await tab.focus('[role=spinbutton]');
    const tweaking = await costOf(() => tab.press('ArrowUp'));
    console.log(`| ${[name, start, seeking, pointing, tweaking].join(' | ')} |`);
  }
}
await shop.close();
