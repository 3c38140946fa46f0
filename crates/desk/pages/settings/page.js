// What concerns many days at once: the schedule, the launch, ranges of days, and sheets.

import { ask } from "../common/api.js";
import {
  action,
  actions,
  field,
  fileField,
  form,
  heading,
  panel,
  remark,
} from "../common/controls.js";
import { refresh } from "../common/desk.js";
import { editInBulk, editTyped } from "../common/edits.js";
import { keepChoice } from "../common/kept.js";
import { chooseName, chosenName, you } from "../common/you.js";
import { mention } from "../common/news.js";
import { drawRange } from "./range.js";
import { html } from "../site/common/dom.js";
import { keepTyping } from "../common/typing.js";

/** @returns {import("../common/desk.js").Page} */
export function settingsPage() {
  const toml = html("textarea", { class: "code", rows: 28, spellcheck: "false", wrap: "off" });
  const typing = keepTyping(
    toml,
    { key: "schedule", name: "the schedule", address: "#/settings" },
    (text) => editTyped({ edit: "schedule", toml: text }),
  );
  const launch = html("input", { type: "date", required: true });
  const name = html("input", { value: chosenName(), maxlength: 200, autocomplete: "name" });
  const [version, launching, range] = [remark(), html("div"), drawRange()];
  name.addEventListener("input", () => chooseName(name.value));
  name.addEventListener("change", refresh);

  const remake = () =>
    typing.isUnsaved()
      ? mention("Set the schedule first.")
      : editInBulk({ edit: "remake" }, "Remake these drafts?");
  const moveLaunch = () =>
    editInBulk({ edit: "launch", date: launch.value }, `Move the launch to ${launch.value}?`);

  const schedule = panel(
    "Schedule",
    version,
    html("div", {}, field("Tiers, as TOML", toml), typing.status),
    actions(
      action("schedule", "Set the schedule", typing.save),
      action("remake", "Remake drafts that do not fit", remake),
    ),
  );
  const sheet = fileField(
    "A workbook or a CSV file. You will see its changes first.",
    (file, called) => editInBulk({ route: "sheet", file }, `Apply ${called}?`),
  );
  const side = [
    range.element,
    panel("Read a sheet", sheet),
    panel("Launch", launching),
    you.signed_in ? "" : panel("You", field("Your name, for the history and your approvals", name)),
  ];
  return {
    element: html(
      "div",
      {},
      heading("Settings", ["Each change to the calendar goes in the history, and can be undone."]),
      html(
        "div",
        { class: "columns wide-first" },
        schedule,
        html("div", { class: "stack" }, ...side),
      ),
    ),
    async refresh(outline) {
      const inForce = await ask("schedule");
      typing.update(inForce.toml);
      version.textContent = `Version ${inForce.version} applies to days not yet made. Remaking spares locked and edited days.`;
      range.update(outline);
      name.placeholder = outline.who;
      launch.value = outline.launch;
      keepChoice("launch", launch);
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
