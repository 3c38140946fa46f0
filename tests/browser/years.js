// Years of daily play, made from one day's.

/**
 * Runs in a page whose owner has finished the board and the tray of `date`. Gives those games to each of the
 * `days` before, as `store` keeps them: on the open shelf, or where version 0.1.1 had them. That
 * stops when the browser is full. Gives the number of days.
 */
export async function addPast([days, store, date]) {
  const root = new URL("..", location.href);
  const site = async (name) => import(new URL(`common/${name}.js`, root));
  const [{ addDays }, { progressOnShelf }, { receive, remember }] = await Promise.all(
    ["dates", "export", "storage"].map(site),
  );
  const entries = JSON.stringify(Object.entries(progressOnShelf()));
  const dated = (back) => JSON.parse(entries.replaceAll(date, addDays(date, -back)));
  if (store === "shelf") {
    receive(() => {
      for (let back = 1; back <= days; back++) dated(back).forEach((entry) => remember(...entry));
    });
    return days;
  }
  localStorage.clear();
  const [prefix, records] = [`pipmill:${root.pathname}:`, []];
  for (let back = 0; back < days; back++) {
    const day = dated(back);
    const games = day.filter(([key]) => !key.startsWith("record:"));
    const longer = [...records, day.find(([key]) => key.startsWith("record:"))[1]];
    try {
      // The list is too long to write each day.
      if (back % 20 === 0) localStorage[`${prefix}pipfold:records`] = JSON.stringify(longer);
      for (const [key, value] of games) localStorage[prefix + key] = JSON.stringify(value);
    } catch {
      break;
    }
    records.push(longer.at(-1));
  }
  return JSON.parse(localStorage[`${prefix}pipfold:records`]).length;
}
