// How long advice takes to appear once its table is loaded: from the click to the painted frame.

import assert from "node:assert/strict";
import { launchChromium, wholeChromium } from "./browser.js";
import { exportBundle } from "./bundle.js";

async function timeAdvice() {
  const start = performance.now();
  document.querySelector("#advise").click();
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return [performance.now() - start, !document.querySelector("#advice").hidden];
}

const bundle = exportBundle();
const browser = await launchChromium(wholeChromium());
try {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(`${await bundle.serve()}pipfold/?mode=solo`);
  await page.locator("#roll").click();
  await page.locator("#advise").click();
  await page.locator("#advice").waitFor();

  // Each turn's first roll, which has the most to weigh.
  const times = [];
  for (let turn = 1; turn < 13; turn++) {
    await page.locator(".offer").first().click();
    await page.locator("#roll").click();
    const [time, shown] = await page.evaluate(timeAdvice);
    assert.ok(shown);
    times.push(Math.round(time));
  }
  times.sort((one, other) => one - other);
  console.log(`advice: median ${times[times.length / 2]} ms, slowest ${times.at(-1)} ms`);
} finally {
  await browser.close();
  await bundle.remove();
}
