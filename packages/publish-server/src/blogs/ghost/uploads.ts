import * as z from "zod";
import type { MediaStore } from "../../blog/media-store.ts";
import type { Client } from "../site/client.ts";
import { uploadName } from "../site/upload-name.ts";
import { first } from "./api.ts";

/** Ghost can neither list nor delete files, so only the ledger knows which it has. */
export function uploadsOf(client: Client): MediaStore {
  return {
    place: "the site's storage, from which Ghost deletes nothing",
    find: async (_name, knownUrl) => knownUrl,
    put: async (name, bytes, type, { ownName } = {}) => {
      const kind = /\.(jpe?g|gif|png|svg|webp|ico)$/.test(name)
        ? "images"
        : /\.(mp[34]|webm|og[gv]|wav|m4a)$/.test(name)
          ? "media"
          : "files";
      const upload = { file: new File([Buffer.from(bytes)], uploadName(name, ownName).file, { type }) };
      return (
        await client.data(first(kind, z.object({ url: z.string() })), `${kind}/upload`, {
          method: "POST",
          upload,
        })
      ).url;
    },
  };
}
