// The game server, where a site has one: whose shelf is open, and asking the server as them.

import { Trouble, address } from "./bundle.js";
import { canSay, say } from "./language.js";
import { DEVICE, GUEST, onShelf, recall, receive, remember } from "./storage.js";

/**
 * @typedef {object} Account
 * @property {string} player Its id.
 * @property {string} name
 * @property {boolean} [ended] Whether its session here has ended without their signing out.
 * @property {boolean} [lacksCode] Whether it may have a recovery code that they have not kept.
 */

/** The key of a shelf's account. Others that begin so are about it too, and are no progress. */
export const ACCOUNT = "account";
/** By game and date, a hash of what was stored when the server last took or refused a result. */
export const ANSWERED = `${ACCOUNT}:results`;
/** The key of the seats that the owner holds in rooms. They are no part of progress either. */
export const SEATS = "seats";

/** The key, on the device's shelf, of a player whose session the server has yet to end. */
export const LEAVER = "leaver";

export const leaver = () => onShelf(DEVICE, () => recall(LEAVER, String));

/** @returns {Account | undefined} Whose shelf is open, unless it is the guest's. */
export const owner = () => recall(ACCOUNT, (stored) => (stored.player ? stored : undefined));

export const signedIn = () => (owner()?.ended ? undefined : owner());

/** The server ignores a cookie that is not this player's, such as one that signing out has left. */
export const claimedPlayer = () => owner()?.player ?? GUEST;

/** @param {Partial<Account>} changes */
export const changeAccount = (changes) =>
  receive(() => remember(ACCOUNT, { ...owner(), ...changes }));

/** The server's own no, as against its silence. */
export class Refusal extends Trouble {
  /**
   * @param {{kind: string, case?: string}} error Its own message is in English.
   * @param {number} [wait] The seconds until it may be tried again.
   */
  constructor({ kind, case: which }, wait) {
    const key = [`server.${kind}_${which}`, `server.${kind}`].find(canSay) ?? "server.refused";
    super(wait ? say("server.too_many_for", { count: wait }) : say(key), [], false);
    this.kind = kind;
  }
}

/** Browsers let this many bytes outlast their page, for all requests together. */
const KEPT_ALIVE = 50_000;

/**
 * Throws a `Refusal`, or else a `Trouble` that may pass.
 * @param {string} request Such as `POST sync`.
 * @param {unknown} [content]
 * @param {{patience?: number, player?: string}} how The patience is in milliseconds.
 * @returns {Promise<any>}
 */
export async function askServer(request, content, how = {}) {
  const [[method, route], body] = [request.split(" "), JSON.stringify(content)];
  const { patience = 20_000, player = claimedPlayer() } = how;
  let reply, answer;
  try {
    reply = await fetch(address(`api/v1/${route}`), {
      method,
      body,
      headers: { "content-type": "application/json", "pipmill-player": player },
      keepalive: method !== "GET" && (body ?? "").length < KEPT_ALIVE,
      signal: AbortSignal.timeout(patience),
    });
    answer = reply.status === 204 ? {} : await reply.json();
  } catch {
    // A proxy answers in HTML for a server that is down.
  }
  if (reply?.ok && answer) return answer;
  if (!reply || reply.status >= 500 || reply.status === 408 || !answer?.error?.message) {
    throw new Trouble(say("trouble.server_unreachable"));
  }
  if (answer.error.kind === "signed_out" && player === signedIn()?.player) {
    changeAccount({ ended: true });
  }
  throw new Refusal(answer.error, Number(reply.headers.get("retry-after")));
}
