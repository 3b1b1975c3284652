import * as z from "zod";
import { type Client, ifRefused } from "../site/client.ts";
import { toBlocks } from "./blocks.ts";

/** The site's block editor. Which blocks it has depends on its version, and on plugins. */
export class Editor {
  private readonly client: Client;
  private knownDetails: boolean | undefined;

  constructor(client: Client) {
    this.client = client;
  }

  /** It asks the site only when the body has use for the answer. */
  async blocksOf(html: string): Promise<string> {
    return toBlocks(html, { hasDetails: html.includes("<details") && (await this.hasDetails()) });
  }

  private async hasDetails(): Promise<boolean> {
    this.knownDetails ??= await this.has("core/details");
    return this.knownDetails;
  }

  private async has(block: string): Promise<boolean> {
    const asked = this.client.data(z.object({ name: z.string() }), `block-types/${block}`, {
      query: { _fields: "name" },
    });
    return (await asked.catch(ifRefused)) !== undefined;
  }
}
