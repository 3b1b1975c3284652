import { unescape as percentDecode } from "node:querystring";
import { type Server, UriTemplate } from "@modelcontextprotocol/server";
import { NotFoundError } from "../errors.ts";
import { openPaging } from "../text/cursor.ts";
import { quoted } from "../text/words.ts";
import { createCallContext } from "./call-context.ts";
import type { ResourceFamily } from "./definition.ts";
import { withProtocolErrors } from "./protocol-errors.ts";

export function handleResources(
  server: Server,
  families: readonly ResourceFamily[],
  maxBytes: number,
  onListed: () => Promise<void>,
): void {
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: families.map(({ name, description, uriTemplate, mimeType }) => ({
      name,
      description,
      uriTemplate,
      mimeType,
    })),
  }));

  server.setRequestHandler("resources/list", ({ params }, request) =>
    withProtocolErrors(async () => {
      const family = families.find((candidate) => candidate.list);
      if (!family?.list) return { resources: [] };
      const paging = openPaging("resources/list", params?.cursor, maxBytes);
      const [{ entries, next }] = await Promise.all([
        family.list(createCallContext(request, paging)),
        onListed(),
      ]);
      return {
        resources: entries.map((entry) => ({ ...entry, mimeType: family.mimeType })),
        ...(next !== undefined && { nextCursor: paging.cursorFor(next) }),
      };
    }),
  );

  server.setRequestHandler("resources/read", ({ params: { uri } }, request) =>
    withProtocolErrors(async () => {
      const [address = "", query] = uri.split("?", 2);
      const { cursor, ...options } = Object.fromEntries(new URLSearchParams(query));
      const { family, variables } = matchAddress(families, address);
      const paging = openPaging(JSON.stringify([address, options]), cursor, maxBytes);
      const text = await family.read({ ...options, ...variables }, createCallContext(request, paging));
      return { contents: [{ uri, mimeType: family.mimeType, text }] };
    }, uri),
  );
}

function matchAddress(
  families: readonly ResourceFamily[],
  address: string,
): { family: ResourceFamily; variables: Record<string, string> } {
  for (const family of families) {
    // The SDK's matcher requires every query variable, but ours are optional.
    const matched = new UriTemplate(family.uriTemplate.replace(/\{\?.*\}$/, "")).match(address);
    if (!matched) continue;
    const decoded = Object.entries(matched).map(([name, value]) => [name, percentDecode(String(value))]);
    return { family, variables: Object.fromEntries(decoded) };
  }
  const templates = families.map(({ uriTemplate }) => uriTemplate).join(" or ");
  throw new NotFoundError(`No resource at ${quoted(address)}. Addresses have the form ${templates}.`);
}
