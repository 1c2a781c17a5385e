// The picture, what covers it, and pointing at it.

/** Scales the picture by a whole number of the display's pixels, wherever the eye could tell. */
function fitPicture() {
  const {width, height} = byId('canvas', HTMLCanvasElement);
  const room = byId('screen').getBoundingClientRect();
  const most = Math.min(room.width / width, room.height / height) * devicePixelRatio;
  const whole = Math.floor(most + 0.001);
  const fine = devicePixelRatio >= 2 && whole < 0.9 * most;
  const scale = (whole < 1 || fine ? most : whole) / devicePixelRatio;
  Object.assign(
      byId('picture').style, {width: `${width * scale}px`, height: `${height * scale}px`});
}

/** @param {HTMLCanvasElement} canvas @param {Uint8ClampedArray} pixels */
function drawPixels(canvas, pixels) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.putImageData(new ImageData(pixels, canvas.width), 0, 0);
}

/** @param {Pick<State, 'pointed'|'lit'>} state */
function showPointing({pointed, lit}) {
  const marked = pointed ? [pointed.pixel, ...pointed.reads] : [];
  byId('marks').replaceChildren(...marked.map(([x, y]) => make('i', {style: `--x:${x};--y:${y}`})));
  const place = [
    pointed && pointed.pixel.join(', '),
    pointed && pointed.value && `value ${pointed.value}`,
    lit && `line ${lit.number}`,
  ];
  byId('readout-colour').hidden = !pointed;
  byId('readout-colour').style.background = pointed ? pointed.colour : '';
  byId('readout-place').textContent =
      place.filter(Boolean).join(' · ') || 'Point at a pixel to see what drew it.';
  byId('readout-code').textContent = (pointed ? pointed.story : lit && lit.code) || '';
}

/** @param {Send} send @returns {(state: State) => void} */
function buildStage(send) {
  const picture = byId('picture');
  const canvas = byId('canvas', HTMLCanvasElement);
  const cover = byId('cover', HTMLCanvasElement);
  /** @type {Pixel|undefined} */
  let pointedAt;

  /** @param {number} x @param {number} y @returns {Pixel} */
  const inside = (x, y) =>
      [Math.max(0, Math.min(Math.floor(x), canvas.width - 1)),
       Math.max(0, Math.min(Math.floor(y), canvas.height - 1)),
  ];
  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const box = canvas.getBoundingClientRect();
    return inside(
        (event.clientX - box.left) * canvas.width / box.width,
        (event.clientY - box.top) * canvas.height / box.height);
  };
  picture.onpointermove = event => send({do: 'hover', pixel: pixelOf(event)});
  picture.onpointerleave = () => send({do: 'hover', pixel: null});
  picture.onclick = event => send({do: 'select', pixel: pixelOf(event)});
  picture.onkeydown = event => {
    const moves = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
    const move = moves[/** @type {keyof moves} */ (event.key)];
    if (!move || event.altKey) return;
    const stride = event.shiftKey ? 8 : 1;
    const [x, y] = pointedAt || [canvas.width / 2, canvas.height / 2];
    pointedAt = inside(x + stride * move[0], y + stride * move[1]);
    send({do: 'select', pixel: pointedAt});
    event.preventDefault();
  };
  const letGo = () => send({do: 'select', pixel: null});
  byId('readout').onclick = letGo;
  addEventListener('keydown', event => event.key === 'Escape' && letGo());

  const showSize = whenChanged((/** @type {number[]} */[width, height]) => {
    for (const each of [canvas, cover]) Object.assign(each, {width, height});
    document.body.style.cssText = `--width:${width};--height:${height}`;
    document.body.classList.toggle('wide-picture', width > 256);
    fitPicture();
  });
  const showKey = whenChanged((/** @type {KeyEntry[]} */ key) => {
    byId('key').hidden = key.length === 0;
    byId('key').replaceChildren(
        ...key.map(({colour, label}) => make('li', {style: `--colour:${colour}`}, label)));
  });
  const showPointed = whenChanged(showPointing);

  return state => {
    showSize([state.width, state.height]);
    if (state.pixels) {
      const size = 4 * state.width * state.height;
      drawPixels(canvas, state.pixels.subarray(0, size));
      cover.hidden = state.pixels.length === size;
      if (!cover.hidden) drawPixels(cover, state.pixels.subarray(size));
      byId('still').hidden = true;
    }
    pointedAt = state.pointed && state.pointed.pixel;
    showKey(state.key);
    showPointed({pointed: state.pointed, lit: state.lit});
  };
}
