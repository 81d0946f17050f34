// Requests to the server.

/** @import {Query} from "./types.js" */

export class NoAnswer extends Error {}

/** An error that the server has sent. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Returns a query as text. What is undefined or false is left out.
 * @param {Query} query
 */
export function encode(query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== false);
  return String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])));
}

/**
 * Makes a request, and turns a failure into an error in words.
 * @param {string} method
 * @param {string} path
 * @param {Query} [query]
 * @param {BodyInit} [body]
 */
export async function request(method, path, query = {}, body = undefined) {
  const response = await fetch(`api/${path}?${encode(query)}`, { method, body }).catch(() => {
    throw new NoAnswer("Vida does not answer. Is “vida serve” still running?");
  });
  if (!response.ok) throw new Refusal((await response.json()).error, response.status);
  return response;
}
