// Choosing who plays: up to three house players, or two to four people.

import { locale } from "../common/catalogue.js";
import { byId, html } from "../common/dom.js";
import { say, sentences } from "../common/language.js";
import { HOUSE, nameHouse } from "./house.js";
import { YOU } from "./match.js";

/** @import { Seat } from "./match.js" */

const FORMS = {
  house: {
    /** @param {Seat[]} last */
    fields: (last = [{ name: nameHouse("pim"), house: "pim" }]) =>
      HOUSE.map((id) =>
        html(
          "label",
          {},
          html(
            "span",
            {},
            html("b", {}, nameHouse(id)),
            html("small", { class: "quiet" }, say(`house.${id}_habit`)),
          ),
          html("input", {
            type: "checkbox",
            name: "seat",
            value: id,
            checked: last.some(({ house }) => house === id),
          }),
        ),
      ),
    /** @param {string[]} ids */
    seats: (ids) => [YOU, ...ids.map((house) => ({ name: nameHouse(house), house }))],
  },
  pass: {
    /** @param {Seat[]} last */
    fields: (last = []) =>
      [1, 2, 3, 4].map((number) => {
        const value = last.at(number - 1)?.name;
        const field = html("input", { name: "seat", maxlength: 16, autocomplete: "off", value });
        return html("label", {}, say("seats.player", { number }), field);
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
  const { fields, seats } = FORMS[mode];
  const [title, rule] = [say(`seats.${mode}`), say(`seats.${mode}_rule`)];
  const complaint = html("p", { role: "alert" });
  const form = html(
    "form",
    { id: "setup", class: "panel" },
    html("h2", {}, title),
    html("p", { class: "quiet" }, rule),
    ...fields(last),
    complaint,
    html("button", { class: "primary" }, say("seats.start")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answers = new FormData(form)
      .getAll("seat")
      .map((answer) => `${answer}`.trim().replace(/\s+/g, " "));
    const chosen = seats(answers.filter(Boolean));
    if (chosen.length < 2 || chosen.length > 4)
      return complaint.replaceChildren(sentences(say("seats.not_yet"), rule));
    const { compare } = new Intl.Collator(locale, { sensitivity: "accent" });
    const twin = chosen.find(({ name }, seat) =>
      chosen.slice(0, seat).some((earlier) => compare(earlier.name, name) === 0),
    );
    if (twin) return complaint.replaceChildren(say("seats.same_name", { name: twin.name }));
    seated(chosen);
  });
  byId("game").before(form);
}
