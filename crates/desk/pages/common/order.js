// Asking the search for a particular sort of board.

import { ask } from "./api.js";
import { check, checkbox, choice, field } from "./controls.js";
import { inWords } from "./figures.js";
import { keepChoice } from "./kept.js";
import { html } from "../site/common/dom.js";

/** @type {Promise<string[]>} */
export const THEMES = ask("themes").catch(() => []);

/** @param {string[]} names */
export const anyOf = (names) =>
  choice([
    ["", "Any"],
    ...names.map((name) => /** @type {[string, string]} */ ([name, inWords(name)])),
  ]);

export const IDEAS = ["plain", "choice", "order", "sacrifice"];

/** @param {string} key Under this, what is chosen is kept. */
export function chooseTheme(key) {
  const theme = anyOf([]);
  THEMES.then((names) => {
    theme.append(...names.map((name) => new Option(inWords(name), name)));
    keepChoice(key, theme);
  });
  return theme;
}

/** @param {string} key Under this, what is chosen is kept. */
export function drawOrder(key) {
  const [theme, idea] = [chooseTheme(`${key} theme`), keepChoice(`${key} idea`, anyOf(IDEAS))];
  const symmetric = keepChoice(`${key} symmetric`, checkbox());
  const numbers = keepChoice(
    `${key} numbers`,
    html("input", { size: 6, placeholder: "1, 4", inputmode: "numeric" }),
  );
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
