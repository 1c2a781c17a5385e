// Joins the parts of the page to the engine, and handles its links.

/** @param {string} link */
async function copyAddress(link) {
  const address = new URL(location.href);
  address.hash = link;
  try {
    await navigator.clipboard.writeText(address.href);
    byId('copy').textContent = 'Copied';
    setTimeout(() => byId('copy').textContent = 'Copy link', 1500);
  } catch (_refusal) {
    // A frame may not be allowed the clipboard.
    const field =
        Object.assign(byId('address', HTMLInputElement), {hidden: false, value: address.href});
    field.select();
  }
}

/**
 * What opens the page at its address.
 * @returns {Command[]}
 */
function visitCommands() {
  const fragment = location.hash.slice(1);
  /** @type {Command} */
  const visit = {do: 'visit', fragment};
  if (!matchMedia('(prefers-reduced-motion: reduce)').matches)
    return [{do: 'play', on: true}, visit];
  const frame = Number(byId('still').dataset.frame);
  return [visit, frame && !fragment ? {do: 'seek', frame} : {do: 'play', on: false}];
}

/** @param {Send} send */
function buildLinks(send) {
  addEventListener('hashchange', () => send(...visitCommands()));
  byId('copy').onclick = () => send({do: 'link'});
  for (const link of Array.from(byId('notes').querySelectorAll('a'))) {
    link.onclick = event => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      send({do: 'follow', link: `${link.getAttribute('href')}`.slice(1)});
    };
  }
}

/** @type {Parameters<startEngine>[0]} */
function buildPage(layout, toEngine) {
  /** @type {Send} */
  const send = (...commands) => {
    if (commands.some(command => command.do !== 'hover'))
      byId('screen').setAttribute('aria-busy', 'true');
    toEngine(...commands);
  };
  const showStage = buildStage(send);
  const showTransport = buildTransport(layout, send);
  const showControls = buildControls(layout, send);
  const showSource = buildSource(layout, send);
  const showMessage =
      whenChanged((/** @type {string} */ text) => byId('message').textContent = text);
  buildLinks(send);
  send(...visitCommands());

  /** @type {State['values']} The latest, until they are shown. */
  let values;
  let refusal = '';
  let refusalTimer = 0;
  let problem = '';
  return (state, current) => {
    // The first picture does not wait for a long source.
    if (!document.body.classList.contains('running')) toEngine({do: 'source', tidy: false});
    document.body.classList.add('running');
    showStage(state);
    showSource(state);
    // An answer to an earlier command would pull a slider back from under the finger.
    if (current) showTransport(state);
    if (current) byId('screen').setAttribute('aria-busy', `${state.settling}`);
    values = state.values || values;
    if (current && values) showControls(values);
    if (current) values = undefined;
    if (state.link) copyAddress(state.link);

    problem = state.problem || '';
    if (state.refusal) {
      refusal = state.refusal;
      clearTimeout(refusalTimer);
      refusalTimer = setTimeout(() => {
        refusal = '';
        showMessage(problem);
      }, 8000);
    }
    showMessage(refusal || problem);
  };
}

/** @param {string} reason */
function showFailure(reason) {
  document.body.classList.remove('running');
  byId('message').textContent = `This is only a still, as the effect could not run: ${reason}.`;
}

document.body.classList.toggle('framed', window !== top);
new ResizeObserver(fitPicture).observe(byId('screen'));
byId('more').onclick = () => {
  byId('more').setAttribute(
      'aria-expanded', `${byId('more').getAttribute('aria-expanded') === 'false'}`);
};
try {
  if (typeof WebAssembly !== 'object') throw new Error('this browser has no WebAssembly');
  startEngine(buildPage, showFailure);
} catch (error) {
  showFailure(/** @type {Error} */ (error).message);
}
