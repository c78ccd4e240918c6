// Requests to the referee. A failure is an Error whose message is fit to show.

import { msg } from "./words.js";

export class Unreachable extends Error {
  message = msg("The referee cannot be reached. Check that Companion is running.");
}

export async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new Error(isJson ? (await response.json()).fault : await response.text());
}

export const get = async (path, options) => (await request(path, options)).json();

export const post = (path, form, options = {}) =>
  request(path, { ...options, method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(form) });

export const send = async (path, form = {}) => (await post(path, form)).json();

export const query = (fields) => `?${new URLSearchParams(fields)}`;
