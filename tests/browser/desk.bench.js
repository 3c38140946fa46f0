// How long the desk's pages take with ten years stored, beside the same pages with one.

import { addDays } from "../../publisher/site/common/dates.js";
import { DESKTOP, launchChromium, wholeChromium } from "./browser.js";
import { TODAY, exportBundle } from "./bundle.js";

const PAGES = [
  "month",
  "year",
  "day/2027-05-02",
  "editor/2027-05-02",
  "find",
  "health",
  "history",
  "settings",
];
const VISITS = 9;

/** Milliseconds from following a link to the last answer that the page needs, and to its paint. */
async function timeVisit(name) {
  const main = document.querySelector("main");
  const drawn = new Promise((done) =>
    new MutationObserver(done).observe(main, { childList: true }),
  );
  performance.clearResourceTimings();
  const start = performance.now();
  location.hash = `#/${name}`;
  await drawn;
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  if (main.querySelector("[role=alert]")) throw new Error(main.textContent);
  const answers = performance.getEntriesByType("resource").filter(({ name }) => /api/.test(name));
  return [
    Math.max(...answers.map((answer) => answer.responseEnd)) - start,
    performance.now() - start,
  ];
}

async function timePages(browser, years) {
  const bundle = exportBundle(addDays(TODAY, 365 * years));
  try {
    const page = await browser.newPage({ viewport: DESKTOP });
    await page.goto(`${await bundle.desk()}#/settings`);
    await page.locator("main h1").waitFor();
    const visits = PAGES.map(() => []);
    for (let round = 0; round < VISITS; round++) {
      for (const [place, name] of PAGES.entries()) {
        visits[place].push(await page.evaluate(timeVisit, name));
        await page.waitForTimeout(300);
      }
    }
    const median = (times) => Math.round(times.sort((one, other) => one - other)[VISITS >> 1]);
    return visits.map((times) => [0, 1].map((end) => median(times.map((time) => time[end]))));
  } finally {
    await bundle.remove();
  }
}

const browser = await launchChromium(wholeChromium());
try {
  const [year, decade] = [await timePages(browser, 1), await timePages(browser, 10)];
  PAGES.forEach((name, place) => {
    const [[answered, painted], [base]] = [decade[place], year[place]];
    const ratio = (answered / base).toFixed(1);
    console.log(
      `desk, ${name}: answered in ${answered} ms (${ratio}× one year), painted at ${painted} ms`,
    );
  });
} finally {
  await browser.close();
}
