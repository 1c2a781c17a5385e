// The source, with numbers to drag and the code that drew the chosen pixel lit.

/**
 * A long source is put up this many lines at a time, and the browser lays out only those in view.
 */
const LINES_IN_BLOCK = 200;
const NUMBER = '[role=spinbutton]';

/** @param {Run} run */
function runElement([text, kind, literal, name]) {
  // A mark's help, which the listing folds, is beside its control.
  if (kind === 'mark') text = text.replace(' "..."', '');
  if (literal === undefined) return make('span', {class: kind}, text);
  return make(
      'span', {
        role: 'spinbutton',
        tabindex: -1,
        'aria-label': `${name}`,
        'aria-valuetext': text,
        'data-literal': literal,
        'data-written': text,
      },
      text);
}

/** @param {HTMLElement} pane @param {Send} send */
function makeNumbersDraggable(pane, send) {
  /** @param {Event} event */
  const grip = event => {
    const number = /** @type {HTMLElement} */ (event.target);
    if (!number.matches(NUMBER)) return null;
    event.preventDefault();
    send({do: 'grip', literal: Number(number.dataset.literal)});
    return number;
  };
  pane.onpointerdown = down => {
    const number = down.button === 0 && grip(down);
    if (!number) return;
    number.focus({preventScroll: true});
    number.setPointerCapture(down.pointerId);
    number.onpointermove = move =>
        send({do: 'drag', by: move.clientX - down.clientX, fine: down.shiftKey});
    number.onlostpointercapture = () => number.onpointermove = null;
  };
  pane.onkeydown = event => {
    const by = {ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10}[event.key];
    if (by && grip(event)) send({do: 'nudge', by, fine: event.shiftKey});
  };
  roveFocus(pane, NUMBER, {ArrowLeft: -1, ArrowRight: 1});
}

/** @param {Layout} layout @param {Send} send @returns {(state: State) => void} */
function buildSource(layout, send) {
  const pane = byId('source');
  const tidy = byId('tidy');
  pane.style.tabSize = `${layout.tabWidth}`;
  makeNumbersDraggable(pane, send);
  tidy.hidden = !layout.canTidy;
  tidy.onclick = () => {
    const on = tidy.getAttribute('aria-pressed') === 'false';
    setPressed(tidy, on);
    send({do: 'source', tidy: on});
  };

  /** @type {HTMLElement[][]} Each file's. */
  let lines = [];
  /** @type {Map<string, HTMLElement>} By literal. */
  const numbers = new Map();
  /** @type {Record<string, string>} */
  let tweaked = {};
  /** @type {Place|null|undefined} */
  let place;
  /** @type {Element[]} */
  let lit = [];

  /** @param {string} literal */
  function showNumber(literal) {
    const number = numbers.get(literal);
    if (!number) return;
    const text = tweaked[literal] || `${number.dataset.written}`;
    // The text node stays, or a finger that is on it would lose its hold.
    /** @type {Text} */ (number.firstChild).data = text;
    number.setAttribute('aria-valuetext', text);
    number.classList.toggle('changed', literal in tweaked);
  }

  function showLit() {
    for (const element of lit) element.classList.remove('lit');
    lit = [];
    const line = place && (lines[place.file] || [])[place.row];
    if (!place || !line) return;
    lit = [line, ...Array.from(line.children).slice(place.first, place.last + 1)];
    for (const element of lit) element.classList.add('lit');
    // Not scrollIntoView, which would also move the page, and any page round this one.
    const top = (lit[1] || line).getBoundingClientRect().top - pane.getBoundingClientRect().top;
    if (top < 0 || top > pane.clientHeight - 30) pane.scrollTop += top - pane.clientHeight / 2;
  }

  /** @param {SourceFile['lines']} block */
  function addBlock(block) {
    const rows = block.map(({number, runs}) => {
      const row = make('div', {class: 'line', 'data-number': number});
      for (const run of runs) {
        const element = row.appendChild(runElement(run));
        if (run[2] === undefined) continue;
        if (numbers.size === 0) element.tabIndex = 0;
        numbers.set(`${run[2]}`, element);
        if (run[2] in tweaked) showNumber(`${run[2]}`);
      }
      return row;
    });
    pane.append(make('div', {class: 'lines', style: `--count:${rows.length}`}, ...rows));
    return rows;
  }

  /** @param {SourceFile[]} files */
  async function showFiles(files) {
    /** @type {HTMLElement[][]} */
    const mine = lines = files.map(() => []);
    numbers.clear();
    pane.replaceChildren();
    for (const [index, file] of files.entries()) {
      if (index > 0) pane.append(make('h3', {}, file.name));
      for (let first = 0; first < file.lines.length; first += LINES_IN_BLOCK) {
        if (first > 0) await new Promise(resolve => setTimeout(resolve));
        if (lines !== mine) return;
        mine[index].push(...addBlock(file.lines.slice(first, first + LINES_IN_BLOCK)));
      }
    }
    showLit();
  }

  const showPlace = whenChanged((/** @type {typeof place} */ latest) => {
    place = latest;
    showLit();
  });
  return state => {
    if (state.values) {
      const touched = Object.keys({...tweaked, ...state.values.numbers});
      tweaked = state.values.numbers;
      touched.forEach(showNumber);
    }
    if (state.source) showFiles(state.source);
    showPlace(state.lit);
  };
}
