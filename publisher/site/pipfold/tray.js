// The tray: five dice that tumble on the cloth, and the shelf for those that are held.

import { drawCube } from "../common/cube.js";
import { button, html, offer, set, svg } from "../common/dom.js";
import { say } from "../common/language.js";
import { animate } from "../common/motion.js";
import { settings } from "../common/settings.js";

/** A front and a right face to go with each top. */
const SIDES = [
  { front: 2, right: 3 },
  { front: 6, right: 3 },
  { front: 2, right: 6 },
  { front: 2, right: 1 },
  { front: 1, right: 3 },
  { front: 5, right: 3 },
];

/** @type {Record<string, number>} In milliseconds. */
const TUMBLES = { full: 750, quick: 300, instant: 0 };

/**
 * @param {HTMLElement} element
 * @param {(place: number) => void} toggle Holds a die, or lets it go.
 */
export function drawTray(element, toggle) {
  let skip = () => {};
  const dice = [0, 1, 2, 3, 4].map((place) => {
    const cube = drawCube(([x, y, z]) => [x - 0.04 * z, y - 0.1 * z]);
    const picture = svg("svg", { viewBox: "-1.2 -1.2 2.4 2.4", "aria-hidden": "true" });
    picture.append(cube.element);
    const control = button("", () => tray.tumbling || toggle(place), { class: "die" });
    control.append(picture);
    return { cube, picture, control };
  });
  element.replaceChildren(html("div", { class: "shelf" }), ...dice.map((die) => die.control));
  element.addEventListener("click", () => skip());

  const tray = {
    tumbling: false,

    /**
     * @param {number[]} faces
     * @param {{held: boolean[], advised: boolean[], thrown: boolean, holdable: boolean}} state
     */
    show(faces, { held, advised, thrown, holdable }) {
      element.classList.toggle("idle", !thrown);
      dice.forEach(({ cube, control }, place) => {
        cube.show({ top: faces[place], ...SIDES[faces[place] - 1] });
        const label = advised[place]
          ? "table.advised_die"
          : thrown
            ? "table.die"
            : "table.unrolled_die";
        set(control, {
          "aria-label": say(label, { number: place + 1, face: faces[place] }),
          "aria-pressed": `${held[place]}`,
        });
        control.classList.toggle("advised", Boolean(advised[place]));
        offer(control, holdable);
      });
    },

    /**
     * Throws in the dice that are not held. They land as `show` last set them.
     * @param {boolean[]} held
     * @param {() => void} landed
     */
    tumble(held, landed) {
      const spread = () => Math.random() * 2 - 1;
      const throws = dice
        .filter((_, place) => !held[place])
        .map((die) => ({ ...die, from: 130 + 70 * spread(), spin: spread(), rest: 8 * spread() }));
      tray.tumbling = true;
      skip = animate(TUMBLES[settings.speed], (progress) => {
        const left = (1 - progress) ** 2;
        for (const { cube, picture, from, spin, rest } of throws) {
          const bounce = 45 * left * Math.abs(Math.sin(3 * Math.PI * progress));
          cube.tip((from / 22) * left, 4 * spin * left);
          picture.style.translate = `${from * left}% ${-bounce}%`;
          picture.style.rotate = `${rest + 120 * spin * left}deg`;
        }
        if (progress < 1) return;
        tray.tumbling = false;
        landed();
      });
    },

    skip: () => skip(),
  };
  return tray;
}
