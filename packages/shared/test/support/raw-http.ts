import { request } from "node:http";
import { text } from "node:stream/consumers";

export const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "raw", version: "1" } },
};

export const toolCall = (name, input = {}) => ({
  jsonrpc: "2.0",
  id: 2,
  method: "tools/call",
  params: { name, arguments: input },
});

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
