// One press does one thing: a held key and the second tap of a pair do nothing.

/** Milliseconds within which a second tap is taken for a slip. */
const MOMENT = 500;

const CONTROLS = "button, a, summary, label, tr";
/** On these, quick taps are meant one by one. */
const REPEATABLE = ".arrows button, .tools #undo, .transport button, label";

const HANDED_OVER = "pipmill-tap";

/** @type {{control: Element, x: number, y: number, time: number} | undefined} */
let lastTap;

/**
 * Whether a tap follows hard on the last one, and falls on the same control or on one that has
 * come under the finger since.
 * @param {Element} control
 * @param {MouseEvent} event
 */
function isStray(control, event) {
  if (!lastTap || event.timeStamp - lastTap.time >= MOMENT) return false;
  if (control === lastTap.control) return !control.matches(REPEATABLE);
  // A tap on the backdrop comes to the dialog itself.
  if (control instanceof HTMLDialogElement) return true;
  if (control.matches(REPEATABLE) && lastTap.control.matches(REPEATABLE)) return false;
  // A browser hands a tap to a control that is merely near it.
  if (isSecondTap(event)) return true;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return left < lastTap.x && lastTap.x < right && top < lastTap.y && lastTap.y < bottom;
}

/**
 * For what reads the pointer itself: whether this is the second tap of a pair.
 * @param {MouseEvent} event
 */
export const isSecondTap = ({ clientX, clientY, timeStamp }) =>
  lastTap !== undefined &&
  timeStamp - lastTap.time < MOMENT &&
  Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < 24;

/**
 * Hands a tap on a link to the next page, where its second would otherwise land.
 * @param {{x: number, y: number}} point
 */
function handOverTap(point) {
  try {
    sessionStorage.setItem(HANDED_OVER, JSON.stringify(point));
  } catch {
    // With storage blocked or full, each page minds its own taps.
  }
}

function takeOverTap() {
  try {
    const point = JSON.parse(sessionStorage.getItem(HANDED_OVER) ?? "null");
    sessionStorage.removeItem(HANDED_OVER);
    // A page's clock starts when its link is followed.
    if (point) lastTap = { control: document.body, x: point.x, y: point.y, time: 0 };
  } catch {
    // Blocked storage has none.
  }
}

export function guardPresses() {
  /** @param {MouseEvent} event */
  function onClick(event) {
    const target = /** @type {Element} */ (event.target);
    // A click that comes of a key or a script has no count.
    if (event.detail === 0) return;
    const control = target.closest(CONTROLS) ?? (target.matches("dialog") ? target : undefined);
    if (control && isStray(control, event)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      const { clientX: x, clientY: y, timeStamp: time } = event;
      lastTap = { control: control ?? target, x, y, time };
      if (target.closest("a")) handOverTap({ x, y });
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    lastTap = undefined;
    // A held key would press whatever has the focus, and then whatever that gave it to.
    const isOnControl = event.target instanceof Element && event.target.closest(CONTROLS);
    const presses = ["Enter", "Escape"].includes(event.key) || (event.key === " " && isOnControl);
    if (event.repeat && presses) event.preventDefault();
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  takeOverTap();
}

/**
 * For a moment, no tap reaches `element`: it has just appeared where a finger may be on its way.
 * @param {HTMLElement} element
 */
export function shield(element) {
  element.classList.add("shielded");
  setTimeout(() => element.classList.remove("shielded"), MOMENT);
}
