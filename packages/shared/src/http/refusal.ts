/** JSON-RPC leaves this code to the server. */
const SERVER_ERROR = -32_000;

/** Turns a request away in the form that MCP clients show their user. */
export function refusal(status: number, message: string, code: number = SERVER_ERROR): Response {
  const headers: Record<string, string> = status === 503 ? { "retry-after": "1" } : {};
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status, headers });
}
