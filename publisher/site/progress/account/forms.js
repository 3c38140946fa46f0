// The account page's steps, and what all its forms do alike.

import { Trouble } from "../../common/bundle.js";
import { button, byId, offer } from "../../common/dom.js";
import { say } from "../../common/language.js";

/** The step that is showing. */
export const currentStep = () => document.querySelector(".step:not([hidden])")?.id;

/** Whoever comes next finds nothing that was typed or shown for the last. */
function clearForms() {
  for (const form of document.forms) form.reset();
  for (const words of document.querySelectorAll("form [role=alert], #code, #copied")) {
    words.replaceChildren();
  }
}

/** @param {HTMLInputElement} field */
function offerToShow(field) {
  /** @param {boolean} isShown */
  function show(isShown) {
    field.type = isShown ? "text" : "password";
    toggle.ariaPressed = `${isShown}`;
  }
  const toggle = button(say("account.show_password"), () => show(field.type === "password"), {
    class: "show",
  });
  field.closest("label")?.after(toggle);
  field.form?.addEventListener("reset", () => show(false));
  show(false);
}

export function wireSteps() {
  for (const control of document.querySelectorAll("[data-shows]")) {
    control.addEventListener("click", () => showStep(control.getAttribute("data-shows") ?? ""));
  }
  for (const field of document.querySelectorAll("input")) {
    if (field.type === "password") offerToShow(field);
  }
  // The back/forward cache would keep the page as it is.
  addEventListener("pagehide", () => {
    if (currentStep() === "keep-code") showStep("signed-in");
    else if (currentStep() === "sign-up") showStep("sign-in");
    clearForms();
  });
}

/** @param {string} id */
export function showStep(id) {
  if (currentStep() === id) return;
  const isFirst = !currentStep();
  for (const step of document.querySelectorAll(".step")) {
    step.toggleAttribute("hidden", step.id !== id);
  }
  clearForms();
  if (!isFirst) byId(id).querySelector("h2")?.focus();
}

/**
 * Runs `act` on a form's fields, once at a time. The form is emptied, or else says what went wrong.
 * @param {string} id
 * @param {(fields: Record<string, string>) => Promise<void> | void} act
 */
export function onSubmit(id, act) {
  const form = /** @type {HTMLFormElement} */ (byId(id));
  const alert = form.querySelector("[role=alert]");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const pressed = event.submitter;
    if (!pressed || form.querySelector("[aria-disabled]")) return;
    const fields = [...new FormData(form, pressed)].map(([name, text]) => [name, `${text}`]);
    alert?.replaceChildren();
    offer(pressed, false);
    try {
      await act(Object.fromEntries(fields));
      form.reset();
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      alert?.replaceChildren(error.message);
      // A refused sign-in is where people give up, and walk away.
      form.querySelectorAll("input").forEach((field) => {
        if (field.autocomplete === "current-password") field.value = "";
      });
    } finally {
      offer(pressed, true);
    }
  });
}
