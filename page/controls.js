// A control for each parameter. Each has one field that bears the parameter's name.

/**
 * @typedef {{control: Control, index: number, send: Send}} Wiring
 * @typedef {{elements: HTMLElement[], field?: HTMLElement, show: (value: Value) => void}} Widget
 */

/** @param {Wiring} wiring @returns {Widget} */
function textWidget({control, index, send}) {
  const field = make(
      'input', {type: 'text', spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off'});
  field.setAttribute('aria-label', `${control.name}, as text`);
  let typing = false;
  field.oninput = () => typing = true;
  field.onblur = () => typing = false;
  field.onchange = () => {
    typing = false;
    send({do: 'type', control: index, text: field.value});
  };
  return {elements: [field], field, show: value => typing || (field.value = value.text)};
}

/** @param {Wiring} wiring @returns {Widget} */
function sliderWidget({control, index, send}) {
  const {whole, grain} = control.range || {whole: true, grain: 1};
  const step = whole ? '1' : 'any';
  const field = make('input', {type: 'range', step});
  let dragging = false;
  // It can hold any value, but a drag stops at round ones.
  const setDragging = (/** @type {boolean} */ on) => {
    dragging = on;
    field.step = on ? `${grain}` : step;
  };
  field.onpointerdown = event => setDragging(event.button === 0);
  field.onchange = () => setDragging(false);
  // Firefox sets the value once more as the button comes up.
  field.onpointerup = field.onpointercancel = () => setTimeout(setDragging, 0, false);
  field.oninput = () => {
    fillSlider(field);
    send({do: 'slide', control: index, number: field.valueAsNumber});
  };
  return {
    elements: [field],
    field,
    show({low, high, text}) {
      if (dragging) return;
      Object.assign(field, {min: low, max: high, value: text});
      fillSlider(field);
    },
  };
}

/** @param {Wiring} wiring @returns {Widget} */
function toggleWidget({index, send}) {
  const field = make('input', {type: 'checkbox'});
  field.onchange = () => send({do: 'type', control: index, text: `${field.checked}`});
  return {elements: [field], field, show: value => field.checked = value.text === 'true'};
}

/** @param {Wiring} wiring @param {number} item */
function choiceList({control, index, send}, item) {
  const list = make('select', {}, ...control.options.map(name => new Option(name, name)));
  list.onchange = () => send({do: 'pick', control: index, index: item, option: list.selectedIndex});
  return list;
}

/** @param {Wiring} wiring @returns {Widget} */
function choiceWidget(wiring) {
  const field = choiceList(wiring, 0);
  return {elements: [field], field, show: value => field.value = value.text};
}

/** @param {Wiring} wiring @param {Value} first @returns {Widget} */
function sequenceWidget(wiring, first) {
  const lists = first.picks.map((_, item) => choiceList(wiring, item));
  lists.forEach(
      (list, item) => list.setAttribute('aria-label', `${wiring.control.name} ${item + 1}`));
  return {
    elements: [make('div', {class: 'items'}, ...lists)],
    show({picks}) {
      // The first choice pads a short sequence. One of those shows, as the place to add to it.
      const used = picks.map(Boolean).lastIndexOf(true) + 1;
      lists.forEach(
          (list, item) => Object.assign(list, {selectedIndex: picks[item], hidden: item > used}));
    },
  };
}

/**
 * A swatch for each item, which opens the palette.
 * @param {Wiring} wiring
 * @param {Value} first
 * @returns {Widget}
 */
function swatchesWidget({control, index, send}, first) {
  const colours = control.colours || [];
  const makeSwatch = (/** @type {string} */ label) =>
      make('button', {class: 'swatch', tabindex: -1, title: label, 'aria-label': label});
  const swatches = first.picks.map((_, item) => makeSwatch(`${control.name}, colour ${item + 1}`));
  const options = control.options.map(number => makeSwatch(`Colour ${number}`));
  swatches[0].tabIndex = 0;
  options.forEach((option, entry) => option.style.setProperty('--colour', colours[entry]));
  const row = make('div', {class: 'items'}, ...swatches);
  const palette = make(
      'div', {class: 'palette', role: 'group', 'aria-label': 'Palette', hidden: ''}, ...options);
  roveFocus(row, 'button', {ArrowLeft: -1, ArrowRight: 1});
  roveFocus(palette, 'button', {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8});

  let picks = first.picks;
  let opened = -1;
  const showPicks = () => {
    swatches.forEach((swatch, item) => {
      swatch.style.setProperty('--colour', colours[picks[item]]);
      swatch.setAttribute('aria-expanded', `${item === opened}`);
    });
    options.forEach((option, entry) => setPressed(option, entry === picks[opened]));
    palette.hidden = opened < 0;
  };
  swatches.forEach((swatch, item) => swatch.onclick = () => {
    opened = opened === item ? -1 : item;
    showPicks();
    if (opened >= 0) options[picks[item]].focus();
  });
  options.forEach((button, option) => {
    button.onclick = () => send({do: 'pick', control: index, index: opened, option});
  });
  palette.onkeydown = event => {
    if (event.key !== 'Escape') return;
    swatches[opened].focus();
    swatches[opened].click();
  };
  return {
    elements: [row, palette],
    show(value) {
      picks = value.picks;
      showPicks();
    },
  };
}

/**
 * A square of cells to paint.
 * @param {Wiring} wiring
 * @param {Value} first
 * @returns {Widget}
 */
function cellsWidget({control, index, send}, first) {
  const side = Math.sqrt(first.cells.length);
  const cells = first.cells.map(
      (_, cell) => make('button', {
        tabindex: cell === 0 ? 0 : -1,
        'aria-label': `Row ${Math.floor(cell / side) + 1}, column ${cell % side + 1}`,
      }));
  const grid = make(
      'div', {
        class: 'cells',
        role: 'group',
        'aria-label': `${control.name}, as cells`,
        style: `--side:${side}`
      },
      ...cells);
  roveFocus(grid, 'button', {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side});

  let on = true;
  cells.forEach((button, cell) => {
    const paint = () => send({do: 'cell', control: index, index: cell, on});
    const flip = () => {
      on = button.getAttribute('aria-pressed') !== 'true';
      paint();
    };
    button.onpointerdown = event => {
      button.releasePointerCapture(event.pointerId);
      flip();
    };
    button.onpointerenter = event => event.buttons && event.relatedTarget && paint();
    // A pointer has had its turn already.
    button.onclick = event => event.detail === 0 && flip();
  });
  return {
    elements: [grid],
    show: value => cells.forEach((button, cell) => setPressed(button, value.cells[cell]))
  };
}

/** @type {Record<Control['kind'], ((wiring: Wiring, first: Value) => Widget)[]>} */
const WIDGETS = {
  slider: [sliderWidget, textWidget],
  int: [sliderWidget, textWidget],
  toggle: [toggleWidget],
  choice: [choiceWidget],
  colour: [swatchesWidget, textWidget],
  ramp: [swatchesWidget, textWidget],
  pattern: [cellsWidget, textWidget],
  glyph: [cellsWidget, textWidget],
  sequence: [sequenceWidget, textWidget],
};

/** @param {Wiring} wiring @param {Value} first @returns {Widget[]} */
function addControl(wiring, first) {
  const {name, kind, help} = wiring.control;
  const id = `control-${wiring.index}`;
  const widgets = WIDGETS[kind].map(widget => widget(wiring, first));
  const [field] = widgets.flatMap(widget => widget.field || []);
  field.removeAttribute('aria-label');
  Object.assign(field, {id, name});
  const label = make('label', {for: id, title: name, translate: 'no'
  }, name);
  const body = make('div', {}, ...widgets.flatMap(widget => widget.elements));
  const row = byId('controls').appendChild(make('div', {class: `control ${kind}`}, label, body));
  if (help) {
    row.append(make('small', {id: `${id}-help`}, help));
    field.setAttribute('aria-describedby', `${id}-help`);
  }
  return widgets;
}

/**
 * @param {Layout} layout @param {Send} send @returns {(values: NonNullable<State['values']>) =>
 *     void}
 */
function buildControls(layout, send) {
  const presets = layout.presets.map(name => make('button', {}, name));
  presets.forEach(
      (button, index) => button.onclick = () => send({do: 'preset', name: layout.presets[index]}));
  byId('presets').append(...presets);
  byId('presets').hidden = presets.length === 0;
  byId('reset').onclick = () => send({do: 'preset', name: ''});
  document.body.classList.toggle('has-controls', layout.controls.length > 0);

  /** @type {Widget[][]} */
  const widgets = [];
  /** @type {string[]} What each control shows, unless the reader has used it since. */
  const shown = [];
  return ({controls, preset}) => {
    controls.forEach((value, index) => {
      /** @type {Send} */
      const sendOwn = (...commands) => {
        shown[index] = '';
        send(...commands);
      };
      if (!widgets[index])
        widgets[index] = addControl({control: layout.controls[index], index, send: sendOwn}, value);
      const key = JSON.stringify(value);
      if (key !== shown[index]) widgets[index].forEach(widget => widget.show(value));
      shown[index] = key;
    });
    presets.forEach((button, index) => setPressed(button, layout.presets[index] === preset));
  };
}
