// The scripts are joined in the order that page.html has them, and share one scope.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type]
 */
function byId(id, _type) { return /** @type {T} */ (document.getElementById(id)); }

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string|number>} attributes
 * @param {(Node|string)[]} children
 */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * The same function, but it does nothing when it is given what it was given last.
 * @template T
 * @param {(value: T) => void} show
 * @returns {(value: T) => void}
 */
function whenChanged(show) {
  /** @type {string|null} */
  let shown = null;
  return value => {
    const key = JSON.stringify(value);
    if (key !== shown) show(value);
    shown = key;
  };
}

/** @param {HTMLElement} button @param {boolean} on */
function setPressed(button, on) { button.setAttribute('aria-pressed', `${on}`); }

/**
 * Colours the track up to the thumb.
 * @param {HTMLInputElement} slider
 */
function fillSlider(slider) {
  const share =
      (slider.valueAsNumber - Number(slider.min)) / (Number(slider.max) - Number(slider.min));
  slider.style.setProperty('--filled', `${100 * share || 0}%`);
}

/**
 * Makes many items one stop for the Tab key, with arrow keys to move among them.
 * @param {HTMLElement} group
 * @param {string} selector
 * @param {Record<string, number>} strides How far each key goes.
 */
function roveFocus(group, selector, strides) {
  group.addEventListener('focusin', ({target}) => {
    if (!(target instanceof HTMLElement) || !target.matches(selector)) return;
    group.querySelectorAll('[tabindex="0"]').forEach(item => item.setAttribute('tabindex', '-1'));
    target.tabIndex = 0;
  });
  group.addEventListener('keydown', event => {
    if (!(event.key in strides) || event.altKey) return;
    const items = Array.from(group.querySelectorAll(selector));
    const next = items[items.findIndex(item => item === event.target) + strides[event.key]];
    if (next instanceof HTMLElement) next.focus();
    event.preventDefault();
  });
}
