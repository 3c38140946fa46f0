// Setting a password, which also replaces the recovery code, when the answer may be lost.

import { Trouble } from "../../common/bundle.js";
import { say } from "../../common/language.js";
import { Refusal, askServer } from "../../common/server.js";

/** @typedef {{account?: import("../../common/server.js").Account, recovery_code: string}} Answer */

/** Nobody knows whether the server has done it. */
export class Doubt extends Trouble {
  constructor() {
    super(say("account.answer_lost"));
  }
}

/**
 * With no answer, the new password is tried. If it works, setting it again gives a code to show.
 * @param {string} request
 * @param {Record<string, string>} fields
 * @param {string} name
 * @returns {Promise<Answer>}
 */
export async function setPassword(request, fields, name = fields.name) {
  const password = fields.new_password ?? fields.password;
  try {
    return await askServer(request, fields);
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  try {
    const { account } = await askServer("POST sessions", { name, password });
    const again = { password, new_password: password };
    return { account, ...(await askServer("PUT account/password", again, account)) };
  } catch (error) {
    const isUnchanged = error instanceof Refusal && error.kind === "wrong_password";
    throw isUnchanged ? new Trouble(say("account.not_sent")) : new Doubt();
  }
}
