// Choosing who plays: up to three house players, or two to four people.

import { byId, html } from "../common/dom.js";
import { HOUSE } from "./house.js";

/** @import { Seat } from "./match.js" */

const FORMS = {
  house: {
    title: "Who will you take on?",
    rule: "Choose one, two or three.",
    /** @param {Seat[]} last */
    fields: (last = [{ name: "Pim", house: "pim" }]) =>
      Object.entries(HOUSE).map(([id, { name, habit }]) =>
        html(
          "label",
          {},
          html("span", {}, html("b", {}, name), html("small", { class: "quiet" }, habit)),
          html("input", {
            type: "checkbox",
            name: "seat",
            value: id,
            checked: last.some(({ house }) => house === id),
          }),
        ),
      ),
    /** @param {string[]} ids */
    seats: (ids) => [{ name: "You" }, ...ids.map((house) => ({ name: HOUSE[house].name, house }))],
  },
  pass: {
    title: "Who is playing?",
    rule: "Name two, three or four people.",
    /** @param {Seat[]} last */
    fields: (last = []) =>
      [1, 2, 3, 4].map((number) => {
        const value = last.at(number - 1)?.name;
        const field = html("input", { name: "seat", maxlength: 16, autocomplete: "off", value });
        return html("label", {}, `Player ${number}`, field);
      }),
    /** @param {string[]} names */
    seats: (names) => names.map((name) => ({ name })),
  },
};

/**
 * @param {keyof typeof FORMS} mode
 * @param {Seat[] | undefined} last Those of the last game.
 * @param {(seats: Seat[]) => void} seated
 */
export function askForSeats(mode, last, seated) {
  const { title, rule, fields, seats } = FORMS[mode];
  const complaint = html("p", { role: "alert" });
  const form = html(
    "form",
    { id: "setup", class: "panel" },
    html("h2", {}, title),
    html("p", { class: "quiet" }, rule),
    ...fields(last),
    complaint,
    html("button", { class: "primary" }, "Start"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answers = new FormData(form)
      .getAll("seat")
      .map((answer) => `${answer}`.trim().replace(/\s+/g, " "));
    const chosen = seats(answers.filter(Boolean));
    if (chosen.length < 2 || chosen.length > 4)
      return complaint.replaceChildren(`Not yet. ${rule}`);
    const { compare } = new Intl.Collator("en", { sensitivity: "accent" });
    const twin = chosen.find(({ name }, seat) =>
      chosen.slice(0, seat).some((earlier) => compare(earlier.name, name) === 0),
    );
    if (twin) return complaint.replaceChildren(`Two players are called ${twin.name}. Change one.`);
    seated(chosen);
  });
  byId("game").before(form);
}
