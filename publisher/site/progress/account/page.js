// Signing up, in and out, and looking after the account.

import { Trouble, address, hasServer } from "../../common/bundle.js";
import { byId, html } from "../../common/dom.js";
import { download } from "../../common/export.js";
import { say, sayWith, sentences } from "../../common/language.js";
import { openPage } from "../../common/opening.js";
import { askServer, changeAccount, owner, signedIn } from "../../common/server.js";
import { copyTo } from "../../common/share.js";
import { watch } from "../../common/storage.js";
import { signIn, signOut } from "../session.js";
import { isGone } from "../shelves.js";
import { askAge } from "./age.js";
import { currentStep, onSubmit, showStep, wireSteps } from "./forms.js";
import { offerFreeShelves, showOthers } from "./others.js";
import { Doubt, setPassword } from "./passwords.js";

/** @import { Account } from "../../common/server.js" */

/** Milliseconds that signing out waits for the last games to be sent. The rest stay on the shelf. */
const PARTING = 3000;

/** The month of birth, from the question until the account is made. */
let born = "";
/** Whether someone has just come in, and is yet to be asked about games that may be theirs. */
let isNewcomer = false;

const catchUp = async () => (await import("../upkeep.js")).catchUp();

/**
 * @param {string} id The element that is to say it.
 * @param {string} key A string about the open shelf's owner.
 */
const nameOwner = (id, key) =>
  byId(id).replaceChildren(
    ...sayWith(key, { name: html("bdi", { class: "owner" }, owner()?.name ?? "") }),
  );

/** Moves to the other side of signing in, if that is where the player now is. */
function follow() {
  const [account, step] = [signedIn(), currentStep()];
  const isInside = step === "signed-in" || step === "keep-code";
  nameOwner("signed-in-as", "account.signed_in");
  nameOwner("is-gone", "account.gone");
  nameOwner("is-out", "account.ended");
  byId("ended").hidden = !owner()?.ended;
  byId("lacks-code").hidden = !account?.lacksCode;
  if (!step || isInside !== Boolean(account)) showStep(account ? "signed-in" : "sign-in");
  showOthers();
  if (owner()?.ended) sayWhetherGone();
}

async function sayWhetherGone() {
  const isSo = await isGone(owner());
  [byId("is-gone").hidden, byId("is-out").hidden] = [!isSo, isSo];
}

/** @param {string} code */
function showCode(code) {
  changeAccount({ lacksCode: true });
  showStep("keep-code");
  byId("code").textContent = code;
}

function welcome() {
  showStep("signed-in");
  if (isNewcomer) offerFreeShelves();
  isNewcomer = false;
}

/** @param {{account?: Account, recovery_code?: string}} answer */
function enter({ account, recovery_code }) {
  if (account) signIn(account);
  [born, isNewcomer] = ["", true];
  byId("news").textContent = "";
  byId("synced").textContent = say("account.syncing");
  if (recovery_code) showCode(recovery_code);
  else welcome();
  catchUp();
}

/** @param {string} news */
function leave(news) {
  signOut();
  byId("news").textContent = news;
}

/** @param {Record<string, string>} fields */
async function changePassword(fields) {
  const { name, lacksCode } = owner() ?? {};
  // The page may be closed before any answer comes.
  changeAccount({ lacksCode: true });
  try {
    showCode((await setPassword("PUT account/password", fields, name)).recovery_code);
  } catch (error) {
    if (!(error instanceof Doubt)) changeAccount({ lacksCode });
    throw error;
  }
}

function wireForms() {
  wireSteps();
  askAge((month) => {
    born = month;
    showStep("sign-up");
  });
  onSubmit("sign-up", async (fields) => {
    enter(await setPassword("POST accounts", { ...fields, born }));
  });
  onSubmit("sign-in-form", async (fields) => enter(await askServer("POST sessions", fields)));
  onSubmit("recover", async (fields) => enter(await setPassword("POST recoveries", fields)));
  byId("copy-code").addEventListener("click", () => copyTo(byId("copied"), byId("code").innerText));
  byId("kept-code").addEventListener("click", () => {
    changeAccount({ lacksCode: undefined });
    welcome();
  });
  onSubmit("sign-out", async (fields) => {
    await Promise.race([
      catchUp().catch(() => {}),
      new Promise((late) => setTimeout(late, PARTING)),
    ]);
    if ("all" in fields) await askServer("DELETE sessions?all=true");
    leave(say("account.signed_out"));
  });
  onSubmit("ended", () => leave(say("account.signed_out")));
  onSubmit("change-password", changePassword);
  onSubmit("download", async () =>
    download(say("account.data_file"), await askServer("GET account/data")),
  );
  onSubmit("delete", async (fields) => {
    // This device is to keep all the account's games, also those from other devices.
    await catchUp();
    await askServer("DELETE account", fields);
    leave(say("account.deleted"));
    offerFreeShelves();
  });
}

/** The operator may have changed the name. */
async function refreshName() {
  const { player, name } = (signedIn() && (await askServer("GET account").catch(() => {}))) ?? {};
  if (player && player === signedIn()?.player) changeAccount({ name });
}

openPage(async () => {
  if (!(await hasServer())) {
    const way = { label: say("account.export"), href: address("progress/") };
    throw new Trouble(say("account.none"), [way]);
  }
  wireForms();
  addEventListener("synced", (event) => {
    const { detail: trouble } = /** @type {CustomEvent<Trouble | null>} */ (event);
    byId("synced").textContent = trouble
      ? sentences(trouble.message, say("account.unsynced"))
      : say("account.synced");
  });
  watch(follow);
  follow();
  refreshName();
});
