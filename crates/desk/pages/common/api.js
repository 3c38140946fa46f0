// Asking the server. answers.d.ts has the shapes of its answers.

/** @import { ErrorDetails } from "./answers.js" */
/** @typedef {Record<string, string | number | boolean | undefined>} Query */

/** What the server would not do, and why. */
export class Refusal extends Error {
  /** @param {Partial<ErrorDetails>} error */
  constructor({ message, kind, grouped = [], waivable = false }) {
    super(message);
    this.kind = kind;
    this.findings = grouped;
    this.waivable = waivable;
  }
}

/**
 * @param {string} path
 * @param {Query} query Empty values are left out.
 */
function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return `api/${path}?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

const SILENT =
  "The desk does not answer. Try again in a moment. If it has been started anew, it may have a new address.";

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} request
 */
export async function fetchReply(path, query = {}, request = {}) {
  const reply = await fetch(address(path, query), request).catch(() => undefined);
  if (!reply) throw new Refusal({ message: SILENT });
  if (reply.ok) return reply;
  const kind = reply.headers.get("content-type") ?? "";
  if (reply.status === 413) throw new Refusal({ message: "That is more than the desk takes." });
  if (kind === "application/json") throw new Refusal((await reply.json()).error);
  // Any other kind of answer is a proxy's.
  throw new Refusal({ message: kind.startsWith("text/plain") ? await reply.text() : SILENT });
}

/**
 * @param {string} path
 * @param {Query} [query]
 * @param {RequestInit} [request]
 * @returns {Promise<any>}
 */
export const ask = async (path, query, request) => (await fetchReply(path, query, request)).json();
