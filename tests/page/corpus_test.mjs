// Public carts and programs give `render`'s pictures in a page, also after a number is dragged.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';

import {runTests} from './workshop.mjs';

const corpus = process.env.DEMOSCOPE_CORPUS;
if (!corpus) {
  console.log('corpus_test.mjs: Skipped\nDEMOSCOPE_CORPUS does not name a folder of sources');
  process.exit(77);
}

/** Tries files from all over the corpus, until `wanted` of those that run have been compared. */
async function compare(shop, tab, pattern, wanted) {
  const files = execFileSync('find', ['-L', corpus, '-name', pattern], {encoding: 'utf8'})
                    .split('\n')
                    .filter(Boolean)
                    .sort();
  const stride = Math.ceil(files.length / wanted);
  const spread =
      files.map((file, index) => ({file, turn: index % stride})).sort((a, b) => a.turn - b.turn);
  let compared = 0;
  let dragged = 0;
  for (const {file} of spread) {
    if (compared === wanted) break;
    const runs = (...options) => {
      try {
        shop.demoscope('check', file, '--frames', 30, ...options);
        return true;
      } catch (_failure) {
        return false;
      }
    };
    if (!runs()) continue;
    await tab.open(shop.page(file, '--embed', corpus), 'frame=30');
    await shop.expectPicture(tab, file, '--from', 30);
    ++compared;

    const name = await tab.run(() => {
      const numbers = Array.from(document.querySelectorAll('[role=spinbutton]'))
                          .filter(each => /^\$?\d+$/.test(each.textContent));
      const number = numbers[numbers.length >> 1];
      if (number) number.id = 'chosen';
      return number && number.getAttribute('aria-label');
    });
    if (!name) continue;
    const from = await tab.point('#chosen');
    await tab.drag(from, {x: from.x + 21, y: from.y});
    await tab.settled();
    const tweak = ['--set', `${name}=${await tab.text('#chosen')}`];
    if (!runs(...tweak)) continue;
    await shop.expectPicture(tab, file, '--from', 30, ...tweak);
    dragged += await tab.run(() => document.querySelectorAll('#chosen.changed').length);
  }
  console.log(`${pattern}: ${compared} agree, and ${dragged} again after a drag`);
  assert.ok(dragged > compared / 2);
}

await runTests({
  'carts': (shop, tab) => compare(shop, tab, '*.p8', 50),
  'C64 programs': (shop, tab) => compare(shop, tab, '*.asm', 20),
});
