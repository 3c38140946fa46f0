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
export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return `api/${path}?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
export async function ask(path, query = {}, request = {}) {
  const reply = await fetch(address(path, query), request).catch(() => {
    throw new Refusal({
      message: "The desk has closed. Start pipmill desk, and open its address.",
    });
  });
  if (reply.ok) return reply.json();
  const isJson = reply.headers.get("content-type") === "application/json";
  throw new Refusal(isJson ? (await reply.json()).error : { message: await reply.text() });
}
