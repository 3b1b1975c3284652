import { messageOf } from "@draftwire/shared/errors";
import { log } from "@draftwire/shared/log";
import type { ResourceEntry, ResourceFamily } from "@draftwire/shared/mcp/definition";
import { fitLines, pageOf } from "@draftwire/shared/text/paging";
import type { Workspace } from "../workspace.ts";
import { pathCompleter } from "./complete-path.ts";

const MIME_TYPE = "text/markdown";
/** Room for a cursor and the words around it. */
const FRAME_BYTES = 120;

export function draftUri(path: string): string {
  return `draft:///${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
}

export function draftResources(workspace: Workspace): ResourceFamily {
  // Hosts fetch every page in a row, so one scan serves them all.
  let listed: readonly string[] | undefined;
  const entryOf = (path: string): ResourceEntry => ({ uri: draftUri(path), name: path });
  return {
    name: "draft",
    description: "A markdown draft, as written.",
    uriTemplate: "draft:///{+path}",
    mimeType: MIME_TYPE,
    complete: { path: pathCompleter(workspace) },

    async list({ paging: { position, maxBytes } }) {
      if (position === undefined || listed === undefined) listed = await pathsIn(workspace);
      const rest = position === undefined ? listed : listed.filter((path) => path > position);
      const json = (path: string): string => JSON.stringify({ ...entryOf(path), mimeType: MIME_TYPE });
      const page = rest.slice(0, fitLines(rest, json, maxBytes - FRAME_BYTES).length);
      return { entries: page.map(entryOf), next: page.length < rest.length ? page.at(-1) : undefined };
    },

    async read({ path = "" }, { paging }): Promise<string> {
      const { checkReadable } = await import("../reading/readable.ts");
      const draft = (await workspace.folder()).read(path);
      checkReadable(draft);
      if (paging.position === undefined && Buffer.byteLength(draft.text) <= paging.maxBytes)
        return draft.text;
      const uri = draftUri(path);
      const room = Math.max(100, paging.maxBytes - FRAME_BYTES - uri.length);
      const { text, next } = pageOf(draft.text, draft.version, paging, room);
      const note = next
        ? `Part of a long draft. For more, read ${uri}?cursor=${paging.cursorFor(next)}`
        : "The last part of a long draft.";
      return `${note}\n\n${text}`;
    },
  };
}

/** Hosts list resources as they connect, and some give up on an error. The tools explain a missing folder. */
async function pathsIn(workspace: Workspace): Promise<string[]> {
  const folder = await workspace.folder();
  try {
    return folder.paths();
  } catch (error) {
    log("warn", messageOf(error));
    return [];
  }
}
