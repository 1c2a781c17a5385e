// Talks to the worker, one message at a time, and keeps the effect going while it is in sight.

/** Of a run of one of these, only the last matters. */
const REPLACEABLE = ['slide', 'drag', 'seek', 'hover'];

/**
 * @param {(layout: Layout, send: Send) => (state: State, current: boolean) => void} build
 *     Gives what shows each state. One is current if no command is waiting behind it.
 * @param {(reason: string) => void} fail
 */
function startEngine(build, fail) {
  const text = (/** @type {string} */ id) => byId(id, HTMLScriptElement).text;
  const worker =
      new Worker(URL.createObjectURL(new Blob([text('worker')], {type: 'text/javascript'})));

  /** @type {ReturnType<build>|undefined} */
  let show;
  /** @type {Command[]} */
  let commands = [];
  /** @type {State|undefined} */
  let state;
  let waiting = true;
  let inSight = true;
  let askedAt = 0;
  let frameRequest = 0;

  function askWorker() {
    const now = performance.now();
    worker.postMessage({commands, seconds: state && state.playing ? (now - askedAt) / 1000 : 0});
    askedAt = now;
    commands = [];
    waiting = true;
  }

  function goOn() {
    cancelAnimationFrame(frameRequest);
    if (waiting) return;
    if (commands.length > 0) return askWorker();
    if (!state || state.due === undefined || !inSight || document.hidden) return;
    if (state.settling) return askWorker();
    const due = askedAt + 1000 * state.due;
    frameRequest = requestAnimationFrame(() => performance.now() < due ? goOn() : askWorker());
  }

  function resume() {
    askedAt = performance.now();
    goOn();
  }

  /** @type {Send} */
  function send(...given) {
    const target = (/** @type {Command} */ each) =>
        each.do + ('control' in each ? each.control : '');
    for (const command of given) {
      const last = commands[commands.length - 1];
      if (last && REPLACEABLE.includes(command.do) && target(last) === target(command))
        commands.pop();
      commands.push(command);
    }
    goOn();
  }

  worker.onerror = () => fail('the browser would not start it');
  worker.onmessage = ({data}) => {
    if (data.failure) return fail(data.failure);
    if (show) {
      state = data;
      show(data, commands.length === 0);
    } else {
      show = build(data, send);
    }
    waiting = false;
    goOn();
  };
  worker.postMessage(
      {player: text('player'), extras: text('extras'), preset: text('demoscope-preset')});

  document.addEventListener('visibilitychange', resume);
  new IntersectionObserver(entries => {
    inSight = entries[entries.length - 1].isIntersecting;
    resume();
  }).observe(byId('screen'));
}
