// A page gives the pictures that `render` does, and holds only what was meant.
import assert from 'node:assert/strict';
import {mkdirSync, readFileSync, statSync} from 'node:fs';
import {gunzipSync, inflateSync} from 'node:zlib';

import {moveFirstSlider, runTests} from './workshop.mjs';

/** What a player may lack: the system, and what only the window and the command line get to. */
const LEFT_OUT = new RegExp([
  '^(__syscall_|environ_|fd_|clock_time_get|getentropy|proc_exit|emscripten_notify)',
  '(read|write)_kept|create_to_write|write_refusal|copy_owner|close_durably|rename_file|link_target',
  'make_explainer|_glossary|golf_cart|cart_png|with_hidden',
  'export_(prg|source|routine)|prg_differences|routine_settings',
].join('|'));

function partOf(file, id) {
  return Buffer.from(readFileSync(file, 'utf8').split(`id="${id}">`)[1].split('<')[0], 'base64');
}
const extrasOf = file => JSON.parse(inflateSync(partOf(file, 'extras')));

await runTests({
  async 'every built-in and preset, also after moving a slider'(shop, tab) {
    for (const {name, presets} of JSON.parse(shop.demoscope('list', '--json'))) {
      const file = shop.page(name);
      assert.ok(statSync(file).size < 1e6, `${name} has ${statSync(file).size} bytes`);
      await tab.open(file, 'frame=24');
      await shop.expectPicture(tab, name, '--from', 24);
      await shop.expectPicture(tab, name, '--from', 24, ...await moveFirstSlider(tab));
      for (const preset of presets) {
        await tab.visit(`preset=${preset}&frame=24`);
        await shop.expectPicture(tab, name, '--preset', preset, '--from', 24);
      }
      for (const link of await tab.run(() => Array.from(document.links, each => each.hash))) {
        await tab.visit(`${link.replace(/&(speed|steps)=[^&]*/, '')}&frame=3`);
        assert.equal(await tab.text('#message'), '', link);
      }
    }
  },

  'a player lacks nothing that a reader gets to'(shop) {
    for (const name of ['moon', 'snow']) {
      const module = new WebAssembly.Module(gunzipSync(partOf(shop.page(name), 'player')));
      const imports = WebAssembly.Module.imports(module).map(each => each.name);
      assert.deepEqual(imports.filter(each => !LEFT_OUT.test(each)), []);
    }
  },

  async 'an assembler\'s sines to the last bit, and the pictures that it loads'(shop, tab) {
    shop.demoscope('render', 'plasma', '-o', 'art.png');
    shop.write('waves.asm', `//@ set roms none
      .var art = LoadPicture("art.png")
      .function bits(x) { .return (abs(x) * pow(2, 53)) & 255 }
      * = $1000
      start: lda #$3b
        sta $d011
        lda #$18
        sta $d018
        jmp *
      * = $400
        .fill 1000, $10
      * = $2000
        .fill 2000, bits(sin(i * 0.37))
        .fill 1000, bits(pow(0.999, i / 3) * atan(i))
        .fill 2048, art.getMulticolorByte(mod(i, 16), floor(i / 16))`);
    await tab.open(shop.page('waves.asm'), 'frame=3');
    await shop.expectPicture(tab, 'waves.asm', '--from', 3);
    assert.ok(new Set(await tab.pixels()).size > 2);
  },

  async 'the font only where it shows, and never the user\'s own ROMs'(shop, tab) {
    assert.deepEqual(extrasOf(shop.page('snow')).files, {});
    mkdirSync(shop.path('demoscope/roms'), {recursive: true});
    shop.write('demoscope/roms/chargen', Buffer.alloc(4096, 0xa5));
    shop.write('text.asm', ';@ set roms own\n * = $1000\n lda #65\n jsr $ffd2\n jmp *\n');
    const file = shop.page('text.asm');
    const fonts = Object.entries(extrasOf(file).files);
    assert.equal(fonts.length, 1);
    assert.match(fonts[0][0], /open-roms/);
    assert.equal(fonts[0][1], readFileSync(fonts[0][0], 'hex'));
    await tab.open(file, 'reset&frame=5');
    assert.equal(await tab.text('#message'), '');
    await shop.expectPicture(tab, 'text.asm', '--setting', 'roms=open-roms', '--from', 5);
    assert.match(await tab.text('footer'), /Open ROMs.*LGPL/);
  },

  'no private file, folder name or other source'(shop) {
    for (const folder of ['project', 'demoscope/presets/main'])
      mkdirSync(shop.path(folder), {recursive: true});
    shop.write('secret.lua', 'colour=8');
    shop.write(
        'project/main.lua',
        '#include ../secret.lua\nsize=9 --@ int 1..60\ncircfill(64,64,size,colour)');
    assert.throws(() => shop.page('project/main.lua'), /the page would embed .*secret.lua/);
    shop.demoscope(
        'export', 'project/main.lua', '--embed', 'secret.lua', '--set', 'size=30', '-o',
        'demoscope/presets/main/big.json');
    shop.write('main.lua', 'hidden_plan=1 --@ int 1..9\n');
    shop.demoscope(
        'export', 'main.lua', '--set', 'hidden_plan=2', '-o', 'demoscope/presets/main/other.json');

    const file = shop.page(shop.path('project/main.lua'), '--embed', 'secret.lua');
    const {presets} = extrasOf(file);
    assert.deepEqual(
        presets.map(({name, preset}) => [name, preset.params, preset.source]),
        [['big', {size: 30}, undefined]]);
    assert.ok(!readFileSync(file, 'utf8').includes(shop.folder));
  },

  'demoscope opens its page as the preset that it was'(shop) {
    const options = ['snow', '--preset', 'zigzag', '--set', 'sky_colour=6', '--frame', 40];
    shop.demoscope('export', ...options, '-o', 'direct.json');
    shop.demoscope('export', shop.page(...options), '-o', 'again.json');
    assert.equal(
        readFileSync(shop.path('again.json'), 'utf8'),
        readFileSync(shop.path('direct.json'), 'utf8'));
  },
});
