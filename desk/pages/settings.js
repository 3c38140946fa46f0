// What concerns many days at once: the schedule, the launch, approving a range, and sheets.

import { address, ask } from "./api.js";
import { firstDraft, nearest } from "./calendar.js";
import { action, actions, count, field, form, heading, panel, remark } from "./controls.js";
import { edit } from "./edits.js";
import { drawChanges } from "./history.js";
import { mention, sentence } from "./news.js";
import { addDays } from "./site/common/dates.js";
import { html } from "./site/common/dom.js";

const dateInput = () => html("input", { type: "date", required: true });

/** @returns {import("./desk.js").Page} */
export function settingsPage() {
  const toml = html("textarea", { class: "code", rows: 28, spellcheck: "false", wrap: "off" });
  const [launch, from, through] = [dateInput(), dateInput(), dateInput()];
  const [version, launching] = [remark(), html("div")];
  let stored = "";

  const range = () => ({ from: from.value, through: through.value });
  const approve = () => edit({ edit: "approve", ...range(), approved: true });
  const download = (/** @type {string} */ route) => () =>
    html("a", { href: address(route, range()), download: true }).click();
  const moveLaunch = () => edit({ edit: "launch", date: launch.value });

  const remake = () =>
    toml.value === stored ? edit({ edit: "remake" }) : mention("Set the schedule first.");

  const schedule = panel(
    "Schedule",
    version,
    field("Tiers, as TOML", toml),
    actions(
      action("schedule", "Set the schedule", () => edit({ edit: "schedule", toml: toml.value })),
      action("remake", "Remake drafts that do not fit", remake),
    ),
  );
  const days = panel(
    "A range of days",
    form(
      approve,
      field("From", from),
      field("Through", through),
      actions(
        html("button", {}, "Approve them"),
        action("workbook", "Download a workbook", download("workbook")),
        action("download", "Download as CSV", download("sheet")),
      ),
    ),
  );
  const side = html("div", { class: "stack" }, days, drawSheetReader(), panel("Launch", launching));
  return {
    element: html(
      "div",
      {},
      heading("Settings", ["Each change here goes in the history, and can be undone."]),
      html("div", { class: "columns wide-first" }, schedule, side),
    ),
    async refresh(outline) {
      const inForce = await ask("schedule");
      // What the editor has typed stays.
      if (toml.value === stored) toml.value = inForce.toml;
      stored = inForce.toml;
      version.textContent = `Version ${inForce.version} applies to days not yet made. Remaking spares locked and edited days.`;
      from.value ||= firstDraft(outline);
      through.value ||= nearest(outline, addDays(from.value, 27));
      launch.value = outline.launch;
      launching.replaceChildren(
        outline.released_through
          ? remark(`The games launched on ${outline.launch}. Days are released, so that is fixed.`)
          : form(
              moveLaunch,
              field("First day played", launch),
              html("button", { id: "launch" }, "Move the launch"),
            ),
      );
    },
  };
}

/** Shows what a sheet would change before it is applied. */
function drawSheetReader() {
  const file = html("input", { type: "file", accept: ".xlsx,.ods,.csv,.tsv,.txt" });
  const trial = html("div", { class: "stack", role: "status" });
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    trial.replaceChildren();
    if (!chosen) return;
    // A copy, so that what is applied is what was shown, even if the file is saved again.
    const sheet = new Blob([await chosen.arrayBuffer()]);
    file.value = "";
    const change = await edit(sheet, { dry_run: true });
    if (!change) return;
    const { changes, notices } = change;
    const apply = async () => (await edit(sheet)) && trial.replaceChildren();
    trial.replaceChildren(
      html("p", { class: "words" }, `${chosen.name} makes ${count(changes.length, "change")}.`),
      drawChanges(changes, 200),
      ...notices.map((notice) => remark(sentence(notice))),
      changes.length > 0
        ? actions(action("apply", "Apply the sheet", apply, { primary: true }))
        : "",
    );
  });
  return panel(
    "Read a sheet",
    field("A workbook or a CSV file. You will see its changes first.", file),
    trial,
  );
}
