// Asking the search for a particular sort of board.

import { ask } from "./api.js";
import { check, checkbox, choice, field } from "./controls.js";
import { inWords } from "./figures.js";
import { html } from "../site/common/dom.js";

/** @type {Promise<string[]>} */
const THEMES = ask("themes").catch(() => []);

/** @param {string[]} names */
export const anyOf = (names) =>
  choice([
    ["", "Any"],
    ...names.map((name) => /** @type {[string, string]} */ ([name, inWords(name)])),
  ]);

export const chooseIdea = () => anyOf(["plain", "choice", "order", "sacrifice"]);

export function chooseTheme() {
  const theme = anyOf([]);
  THEMES.then((names) => theme.append(...names.map((name) => new Option(inWords(name), name))));
  return theme;
}

export function drawOrder() {
  const [theme, idea, symmetric] = [chooseTheme(), chooseIdea(), checkbox()];
  const numbers = html("input", { size: 6, placeholder: "1, 4", inputmode: "numeric" });
  return {
    fields: [
      field("Theme", theme),
      field("Idea", idea),
      field("Chips numbered", numbers),
      check("Symmetric walls", symmetric),
    ],
    read: () => ({
      theme: theme.value,
      idea: idea.value,
      numbers: numbers.value,
      symmetric: symmetric.checked,
    }),
  };
}
