import { UserError } from "@draftwire/shared/errors";
import * as z from "zod";
import type { Remark } from "../../remarks/remark.ts";
import type { Client } from "../site/client.ts";
import { isEmbeddable } from "../site/html.ts";
import type { LexicalNode } from "./lexical.ts";

const embedSchema = z.looseObject({ type: z.string(), html: z.string() });

/** Makes an embed card of each lone address: the one that the post has, or what Ghost gets from the provider. */
export async function withEmbeds(
  client: Client,
  nodes: readonly LexicalNode[],
  present: readonly LexicalNode[],
  notices: Remark[],
): Promise<LexicalNode[]> {
  const embed = async (url: string): Promise<LexicalNode | undefined> => {
    const had = present.find((node) => node.type === "embed" && node.url === url && !node.caption);
    if (had) return had;
    try {
      const metadata = await client.data(embedSchema, "oembed", { query: { url, type: "embed" } });
      return {
        type: "embed",
        version: 1,
        url,
        embedType: metadata.type,
        html: metadata.html,
        metadata,
        caption: "",
      };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notices.push({ code: "notEmbedded", url });
      return undefined;
    }
  };
  return Promise.all(
    nodes.map(async (node) => {
      const [link, other] = node.type === "paragraph" && !present.includes(node) ? (node.children ?? []) : [];
      const url = link?.children?.[0]?.text ?? "";
      return (!other && link?.url === url && isEmbeddable(url) && (await embed(url))) || node;
    }),
  );
}
