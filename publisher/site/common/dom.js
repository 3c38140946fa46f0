// Finding and making elements. Strings always become text, never markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes `false` and `undefined` remove one.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Unlike `disabled`, this lets a control keep the keyboard's focus. Its action must check too.
 * @param {Element} control
 * @param {boolean} available
 */
export function offer(control, available) {
  set(control, { "aria-disabled": !available && "true" });
}

/**
 * Tells a screen reader what just happened.
 * @param {string} message
 */
export function announce(message) {
  // A new node is read out even when it says the same as the last.
  byId("announcer").replaceChildren(html("p", {}, message));
}
