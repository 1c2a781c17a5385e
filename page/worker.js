// Runs the player away from the document, so that no effect can hold the tab up. Each message gets
// one answer: the first has what the page holds, and the rest have commands.

const NO_SUCH_FILE = 44;

/** @type {PlayerExports} */
let player;

/** @param {string} base64 @param {'gzip'|'deflate'} format */
function unpacked(base64, format) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  const packed = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(packed.pipeThrough(new DecompressionStream(format)));
}

/** @param {WebAssembly.Module} module */
function importsOf(module) {
  const memory = () => new DataView(player.memory.buffer);
  /** @type {Record<string, (...values: number[]) => number|void>} */
  const system = {
    clock_time_get(_clock, _precision, at) {
      memory().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    environ_sizes_get(count, size) {
      for (const at of [count, size]) memory().setUint32(at, 0, true);
      return 0;
    },
    environ_get: () => 0,
    emscripten_notify_memory_growth() {},
  };
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const {module: group, name} of WebAssembly.Module.imports(module)) {
    const refuse = () => {
      throw new Error(`a page has no ${name}`);
    };
    const stand = name.startsWith('__syscall_') ? () => -NO_SUCH_FILE : refuse;
    imports[group] = {...imports[group], [name]: system[name] || stand};
  }
  return imports;
}

/** @param {object} request */
function ask(request) {
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  const room = player.page_request(bytes.length);
  new Uint8Array(player.memory.buffer).set(bytes, room);
  const start = player.page_answer();
  const rest = new Uint8Array(player.memory.buffer, start);
  return JSON.parse(new TextDecoder().decode(rest.subarray(0, rest.indexOf(0))));
}

/** @param {{player: string, extras: string, preset: string}} page */
async function openPage(page) {
  const module = await WebAssembly.compile(await unpacked(page.player, 'gzip').arrayBuffer());
  player = /** @type {any} */ (await WebAssembly.instantiate(module, importsOf(module))).exports;
  player._initialize();
  postMessage(ask({preset: page.preset, extras: await unpacked(page.extras, 'deflate').text()}));
}

/** @param {{commands: Command[], seconds: number}} request */
function update(request) {
  /** @type {State} */
  const state = ask(request);
  if (!state.redrawn) return postMessage(state);
  const pixels =
      new Uint8ClampedArray(player.memory.buffer, player.page_pixels(), player.page_pixels_size())
          .slice();
  postMessage({...state, pixels}, {transfer: [pixels.buffer]});
}

onmessage = async ({data}) => {
  try {
    await (player ? update(data) : openPage(data));
  } catch (error) {
    postMessage({failure: String(error)});
  }
};
