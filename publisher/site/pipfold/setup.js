// Choosing who plays: up to three house players, or two to four people.

import { byId, html } from "../common/dom.js";
import { HOUSE } from "./house.js";

/** @import { Seat } from "./match.js" */

const FORMS = {
  house: {
    title: "Who will you take on?",
    rule: "Choose one, two or three.",
    fields: () =>
      Object.entries(HOUSE).map(([id, { name, habit }]) =>
        html(
          "label",
          {},
          html("span", {}, html("b", {}, name), html("small", { class: "quiet" }, habit)),
          html("input", { type: "checkbox", name: "seat", value: id, checked: id === "pim" }),
        ),
      ),
    /** @param {string[]} ids */
    seats: (ids) => [{ name: "You" }, ...ids.map((house) => ({ name: HOUSE[house].name, house }))],
  },
  pass: {
    title: "Who is playing?",
    rule: "Name two, three or four people.",
    fields: () =>
      [1, 2, 3, 4].map((number) => {
        const field = html("input", { name: "seat", maxlength: 16, autocomplete: "off" });
        return html("label", {}, `Player ${number}`, field);
      }),
    /** @param {string[]} names */
    seats: (names) => names.map((name) => ({ name })),
  },
};

/**
 * @param {keyof typeof FORMS} mode
 * @param {(seats: Seat[]) => void} seated
 */
export function askForSeats(mode, seated) {
  const { title, rule, fields, seats } = FORMS[mode];
  const complaint = html("p", { role: "alert" });
  const form = html(
    "form",
    { id: "setup", class: "panel" },
    html("h2", {}, title),
    html("p", { class: "quiet" }, rule),
    ...fields(),
    complaint,
    html("button", { class: "primary" }, "Start"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answers = new FormData(form).getAll("seat").map((answer) => `${answer}`.trim());
    const chosen = seats(answers.filter(Boolean));
    if (chosen.length < 2 || chosen.length > 4)
      return complaint.replaceChildren(`Not yet. ${rule}`);
    form.remove();
    seated(chosen);
    byId("roll").focus();
  });
  byId("game").before(form);
}
