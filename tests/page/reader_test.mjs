// What a reader does with a page, by mouse, keyboard and touch.
import assert from 'node:assert/strict';

import {runTests} from './workshop.mjs';

const EVERY_KIND = `--@ title Every kind
size=20.5 --@ slider 1..60 "How big"
ring=false --@ toggle
shape=0 --@ choice disc|square
ink=8 --@ colour
weave=0x5a5a --@ pattern
shades={1,2,3} --@ ramp
mark={0,0,0,0,0,0,0,0} --@ glyph
moves={1,0,0} --@ sequence stay|left|right
function _draw()
 cls(shades[2]) fillp(weave)
 if shape==0 then circfill(64,64,size,ink) else rectfill(9,9,size,size,ink) end
 fillp()
 if ring then circ(64,64,50,7) end
 for i=1,8 do poke(0x6000+i,mark[i]) end
 pset(moves[2],9,7)
end`;

const moonAt = (frame, ...more) => ['moon', '--from', frame, ...more];
const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));
const playsOn = tab => tab.until(() => document.querySelector('#frame-number').textContent > 3);

await runTests({
  async 'a long line is cut, and loses nothing'(shop, tab) {
    const code = `d={${Array.from({length: 500}, (_, at) => at).join()}} pset(5,5,7)`;
    await tab.open(shop.page(shop.write('long.lua', code)), 'frame=1&pixel=5,5');
    assert.equal(await tab.text('#source'), code);
    assert.equal(await tab.run(() => document.querySelectorAll('.line').length), 3);
    assert.match(await tab.text('.line.lit:last-child .lit'), /^pset/);
  },

  async 'each kind of control'(shop, tab) {
    await tab.open(shop.page(shop.write('kinds.lua', EVERY_KIND)), 'frame=2');
    await tab.focus('[name=size]');
    await tab.press('ArrowRight');
    await tab.click('[name=ring]');
    await tab.focus('[name=shape]');
    await tab.press('ArrowDown');
    await tab.click('.colour .swatch');
    await tab.press('ArrowRight', 'Enter', 'Escape');
    await tab.click('.ramp .swatch:nth-child(2)');
    await tab.click('.ramp .palette :nth-child(13)');
    await tab.click('.pattern .cells button');
    await tab.drag(
        await tab.point('.glyph .cells :nth-child(10)'),
        await tab.point('.glyph .cells :nth-child(11)'));
    await tab.focus('.sequence select:nth-child(2)');
    await tab.press('ArrowDown');
    await tab.settled();
    const values = [
      'size=21.09', 'ring=true', 'shape=square', 'ink=9', 'weave=0xda5a', 'shades=1,12,3',
      'mark=0,96,0,0,0,0,0,0', 'moves=left,left,stay'
    ];
    const fields = await tab.run(
        () => Array.from(
            document.querySelectorAll('#controls [name]'),
            ({name, type, value, checked}) => `${name}=${type === 'checkbox' ? checked : value}`));
    assert.deepEqual(fields, values);
    await shop.expectPicture(
        tab, 'kinds.lua', '--from', 2, ...values.flatMap(each => ['--set', each]));

    await tab.click('[name=weave]');
    await tab.press('z', 'Enter');
    await tab.settled();
    assert.match(await tab.text('#message'), /weave/);
    assert.equal(await tab.value('[name=weave]'), '0xda5a');

    const {nodes} = await tab.send('Accessibility.getFullAXTree');
    const roles = ['button', 'slider', 'checkbox', 'combobox', 'textbox', 'spinbutton'];
    const controls = nodes.filter(node => !node.ignored && roles.includes(node.role.value));
    assert.ok(controls.length > 100);
    assert.deepEqual(controls.filter(node => !node.name.value), []);
  },

  async 'stepping, scrubbing, slow motion and presets'(shop, tab) {
    await tab.open(shop.page('moon'), 'frame=51&set=z_factor:60.5');
    await shop.expectPicture(tab, ...moonAt(51, '--set', 'z_factor=60.5'));
    await tab.click('#reset');
    await tab.settled();
    await tab.click('#frame', 0.1);
    await tab.settled();
    const frame = Number(await tab.value('#frame'));
    await tab.click('#frame-on');
    await tab.press('.', '.', ',', '>', '>');
    await shop.expectPicture(tab, ...moonAt(frame + 3, '--step', 2));
    await tab.click('#step', 0.9);
    await tab.settled();
    const step = Number(await tab.value('#step'));
    await shop.expectPicture(tab, ...moonAt(frame + 3, '--step', step));
    await tab.press(...'[[[[[[[[ ');
    await tab.until(from => document.querySelector('#step').valueAsNumber > from, step);
    await tab.press(' ');
    await tab.settled();
    assert.match(await tab.value('#pace'), /steps/);
    await tab.click('#presets button:last-child');
    await shop.expectPicture(tab, 'moon', '--preset', 'storm');
  },

  async 'the source, pointing, paint and links'(shop, tab) {
    const file = shop.page('moon', '--paint', 'z');
    await tab.open(file, 'frame=51&paint=z');
    const picture = await tab.pixels('#cover');
    assert.ok(await tab.visible('#key'));
    await tab.hover(await tab.point('canvas', 30.5 / 128, 22.5 / 128));
    await tab.settled();
    assert.match(await tab.text('.line.lit'), /^circfill\(moon_x/);

    const number = '[role=spinbutton][aria-label=z_factor]';
    const from = await tab.point(number);
    await tab.drag(from, {x: from.x - 41, y: from.y});
    await tab.press('ArrowUp', 'ArrowRight', 'ArrowDown');
    await shop.expectPicture(tab, ...moonAt(51, '--set', 'z_factor=68', '--set', 'density=7'));
    assert.deepEqual([await tab.text(number), await tab.value('[name=z_factor]')], ['68', '68']);
    assert.notDeepEqual(await tab.pixels('#cover'), picture);

    await shop.browser.send(
        'Browser.grantPermissions',
        {permissions: ['clipboardReadWrite', 'clipboardSanitizedWrite']});
    await tab.click('#copy');
    await tab.until(() => document.querySelector('#copy').textContent === 'Copied');
    const {hash} = new URL(await tab.run(() => navigator.clipboard.readText()));
    assert.equal(hash, '#reset&set=z_factor:68&set=density:7&frame=51&paint=z');

    await tab.click('a[href*="pixel="]', 0.1, 0.2);
    await shop.expectPicture(tab, ...moonAt(51));
    assert.match(await tab.text('#readout'), /30, 100.*line\(/);
    assert.ok(!await tab.visible('#cover'));
  },

  async 'on a phone'(shop, tab) {
    await tab.resize(390, 800, true);
    await tab.open(shop.page('moon'), 'frame=9');
    assert.ok(!await tab.visible('#source'));
    await tab.click('#more');
    const number = '[role=spinbutton][aria-label=moon_x]';
    const from = await tab.point(number);
    await tab.swipe(from, {x: from.x + 61, y: from.y});
    await shop.expectPicture(tab, ...moonAt(9, '--set', 'moon_x=45'));
    assert.ok(await tab.run(() => document.documentElement.scrollWidth <= 390));
  },

  async 'in a narrow frame it shows little, and out of sight it rests'(shop, tab) {
    await tab.load(shop.write(
        'blog.html',
        `<iframe width=400 height=600 sandbox="allow-scripts" src="${
            shop.page('snow')}"></iframe><p style="height:500vh">`));
    const frame = await tab.frame();
    await playsOn(frame);
    for (const part of ['h1', '#notes', '#source']) assert.ok(!await frame.visible(part), part);
    for (const part of ['canvas', '#play', '[name=pattern]'])
      assert.ok(await frame.visible(part), part);

    const frameShown = async () => Number(await frame.value('#frame'));
    await tab.run(() => scrollTo(0, 2000));
    let rested = -1;
    for (let tries = 0; rested !== await frameShown(); ++tries) {
      assert.ok(tries < 20, 'it plays on');
      rested = await frameShown();
      await pause(400);
    }
    await tab.run(() => scrollTo(0, 0));
    await frame.until(from => document.querySelector('#frame').valueAsNumber > from, rested);
  },

  async 'the reader\'s theme and wish for less motion'(shop, tab) {
    await tab.prefer({'color-scheme': 'dark', 'reduced-motion': 'reduce'});
    await tab.open(shop.page('moon'));
    await shop.expectPicture(tab, ...moonAt(60));
    const red = () =>
        tab.run(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
    assert.ok(await red() < 64);
    await tab.prefer({'color-scheme': 'light'});
    assert.ok(await red() > 192);
  },

  async 'a heavy cart leaves the tab free'(shop, tab) {
    shop.write(
        'heavy.lua',
        '--@ cpu unlimited\nheavy=false --@ toggle\nfunction _draw() while heavy do map() end end');
    await tab.load(shop.page('heavy.lua'));
    await playsOn(tab);
    await tab.click('[name=heavy]');
    // The document answers while the player is in the middle of one request.
    await tab.until(async () => {
      const {answered} = window.counts;
      for (let frame = 0; frame < 3; ++frame) await new Promise(requestAnimationFrame);
      return window.counts.answered === answered && window.counts.asked > answered;
    });
  },

  async 'text stays text, and without WebAssembly there is a still'(shop, tab) {
    const text = '</script><!--<img src=x onerror="alert(1)"> &amp; {{player}} é';
    shop.write(
        'text.lua',
        `--@ title ${text}\n--@ credit ${text}\n--@ note ${
            text} [go](javascript:alert(1))\ncls(2) print([[${text}]])`);
    const file = shop.page('text.lua');
    await tab.open(file, 'frame=2');
    await shop.expectPicture(tab, file, '--from', 2);
    for (const part of ['title', 'h1', '#credit', '#notes', '#source'])
      assert.ok((await tab.text(part)).includes(text), part);
    assert.equal(await tab.run(() => document.links[0].protocol), 'file:');

    const {identifier} = await tab.send(
        'Page.addScriptToEvaluateOnNewDocument', {source: 'delete window.WebAssembly'});
    await tab.load(file);
    await tab.send('Page.removeScriptToEvaluateOnNewDocument', {identifier});
    assert.ok(await tab.visible('#still'));
    assert.equal(await tab.run(() => document.images[0].naturalWidth), 128);
    assert.match(await tab.text('#message'), /only a still/);
  },
});
