// A page's size, first picture and speed against the program's own: node bench.mjs PROGRAM
// [EFFECT...] Each time is the best of five. Both runs of many frames are less the time for one.
import {statSync} from 'node:fs';

import {Workshop} from './workshop.mjs';

const FRAMES = 1500;

async function best(measure) {
  const times = [];
  while (times.length < 5) times.push(await measure());
  return Math.min(...times);
}

/** Runs in the page. It notes when the still last went, and when an exact picture last came. */
function watchPicture() {
  new MutationObserver(changes => {
    for (const {target} of changes) {
      if (target.id === 'still' && !window.firstAt) window.firstAt = performance.now();
      if (target.id === 'screen' && target.ariaBusy === 'false') window.onExact && window.onExact();
    }
  }).observe(document, {subtree: true, attributeFilter: ['hidden', 'aria-busy']});
}

/** Runs in the page. Each visit runs the effect from its start. */
function timeVisit(frame) {
  return new Promise(resolve => {
    const start = performance.now();
    window.onExact = () => resolve(performance.now() - start);
    location.hash = `${location.hash.includes('reset') ? '' : 'reset&'}frame=${frame}`;
  });
}

const [program, ...chosen] = process.argv.slice(2);
const shop = new Workshop(program);
const tab = await shop.browser.newTab();
await tab.send('Page.addScriptToEvaluateOnNewDocument', {source: `(${watchPicture})()`});

console.log(`| Effect | kB | First picture, ms | ${
    FRAMES} frames, ms | Natively | Ratio |\n|---|--:|--:|--:|--:|--:|`);
for (const name of chosen.length > 0 ?
         chosen :
         JSON.parse(shop.demoscope('list', '--json')).map(each => each.name)) {
  const file = shop.page(name);
  const first = await best(async () => {
    await tab.open(file, 'frame=1');
    return tab.run(() => window.firstAt);
  });
  const visit = frame => best(() => tab.run(timeVisit, frame));
  const inPage = await visit(FRAMES) - await visit(1);
  const render = frame => best(() => {
    const start = performance.now();
    shop.demoscope('render', name, '--from', frame, '-o', 'picture.idx');
    return performance.now() - start;
  });
  const native = await render(FRAMES) - await render(1);
  const figures = [statSync(file).size / 1000, first, inPage, native].map(Math.round);
  console.log(`| ${[name, ...figures, (inPage / native).toFixed(1)].join(' | ')} |`);
}
await shop.close();
