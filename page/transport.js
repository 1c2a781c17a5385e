// Playing, stepping and scrubbing, by the same keys as demoscope's window.

/** @type {Record<string, {command: Command, key?: string}>} By the id of any button for it. */
const MOVES = {
  'restart': {command: {do: 'restart'}},
  'frame-back': {command: {do: 'frame', by: -1}, key: ','},
  'frame-on': {command: {do: 'frame', by: 1}, key: '.'},
  'step-back': {command: {do: 'step', by: -1}, key: '<'},
  'step-on': {command: {do: 'step', by: 1}, key: '>'},
  'turn': {command: {do: 'turn'}, key: '/'},
  'slower': {command: {do: 'hasten', by: -1}, key: '['},
  'faster': {command: {do: 'hasten', by: 1}, key: ']'},
};

/** @param {Layout} layout @param {Send} send @returns {(state: State) => void} */
function buildTransport(layout, send) {
  const play = byId('play');
  const pace = byId('pace', HTMLSelectElement);
  const covers = byId('covers', HTMLSelectElement);
  const frame = byId('frame', HTMLInputElement);
  const step = byId('step', HTMLInputElement);

  const showPlaying = (/** @type {boolean} */ on) =>
      play.setAttribute('aria-label', on ? 'Pause' : 'Play');
  play.onclick = () => {
    const on = play.getAttribute('aria-label') === 'Play';
    showPlaying(on);
    send({do: 'play', on});
  };
  for (const button of Array.from(byId('transport').querySelectorAll('button'))) {
    if (button.id in MOVES) button.onclick = () => send(MOVES[button.id].command);
  }
  addEventListener('keydown', event => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || target.matches('select, [type=text]')) return;
    const move = Object.values(MOVES).find(({key}) => key === event.key);
    const toggles = event.key === ' ' && !target.matches('a, button, [type=checkbox]');
    if (move) send(move.command);
    if (toggles) play.click();
    if (move || toggles) event.preventDefault();
  });

  pace.append(...layout.paces.map(name => new Option(name)));
  pace.onchange = () => send({do: 'pace', stage: pace.selectedIndex});
  covers.onchange = () => send({do: 'cover', index: covers.selectedIndex});
  frame.oninput = () => send({do: 'seek', frame: frame.valueAsNumber});
  step.oninput = () => send({
    do: 'seek',
    frame: frame.valueAsNumber,
    step: step.value === step.max ? undefined : step.valueAsNumber,
  });

  /** @param {HTMLInputElement} slider */
  const scrubber = slider => whenChanged((/** @type {number[]} */[value, max]) => {
    Object.assign(slider, {max, value});
    fillSlider(slider);
    byId(`${slider.id}-number`).textContent = `${value}`;
  });
  const showFrame = scrubber(frame);
  const showStep = scrubber(step);
  const showCovers = whenChanged((/** @type {string[]} */ names) => {
    covers.replaceChildren(...names.map(name => new Option(name)));
  });
  const showCover = whenChanged((/** @type {number} */ index) => covers.selectedIndex = index);
  const showPace = whenChanged((/** @type {number} */ stage) => pace.selectedIndex = stage);

  return state => {
    showPlaying(state.playing);
    showFrame([state.frame, state.frames]);
    showStep([state.step, state.steps]);
    showCovers(state.covers);
    showCover(state.cover);
    showPace(state.pace);
  };
}
