// The history's short names for changes, such as `bank use 3 2027-02-14`, in an editor's words.

import { nameDate } from "./calendar.js";

/** @type {[RegExp, string][]} Any other reads well as it is. */
const WORDINGS = [
  [/^pick (\S+) \S+$/, "pick a board for $1"],
  [/^set (\S+)/, "put a drawn board on $1"],
  [/^swap (\S+) (\S+)/, "swap $1 with $2"],
  [/^(tester's )?note /, "note on "],
  [/^read notes (\S+)/, "mark the notes on $1 as read"],
  [/^correct (\S+) pipstep/, "correct the board of $1"],
  [/^correct (\S+) pipfold/, "correct the tray of $1"],
  [/^correct (\S+) title/, "correct the title of $1"],
  [/^launch /, "move the launch to "],
  [/^schedule set/, "set the schedule"],
  [/^adopt model \d+/, "adopt a model"],
  [/^sheet read/, "read a sheet"],
  [/^bank add/, "add to the bank"],
  [/^bank make/, "make boards for the bank"],
  [/^bank keep (\S+) .*/, "bank a candidate for $1"],
  [/^bank use (\d+) (\S+)/, "put board $1 of the bank on $2"],
  [/^bank note (\d+)/, "note on board $1 of the bank"],
  [/^bank remove (\d+)/, "remove board $1 from the bank"],
  [/^collection lessons/, "make the lessons"],
  [/^collection replace (\S+) (\d+)/, "replace board $2 of the collection $1"],
  [/^collection (make|release|remove) /, "$1 the collection "],
];

/**
 * @param {string} action
 * @returns {string}
 */
export function sayAction(action) {
  const [, reversal, reverted] = action.match(/^(undo|redo) (.*)/) ?? [];
  if (reversal) return `${reversal} “${sayAction(reverted)}”`;
  const wording = WORDINGS.find(([pattern]) => pattern.test(action));
  return (wording ? action.replace(...wording) : action).replace(/\d{4}-\d\d-\d\d/g, nameDate);
}
