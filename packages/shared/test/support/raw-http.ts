import { request } from "node:http";
import { text } from "node:stream/consumers";
import { INITIALIZE } from "./messages.ts";

export const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** One POST on a connection of its own. Unlike `fetch`, it can set Host. */
export function post(url, body, headers = {}) {
  const all = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    ...headers,
  };
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", headers: all, agent: false }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) });
    })
      .on("error", reject)
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
}

/** The headers with which to go on in a new session. */
export async function openSession(url, headers = {}) {
  const response = await post(url, INITIALIZE, headers);
  return { ...headers, "mcp-session-id": response.headers["mcp-session-id"] };
}
