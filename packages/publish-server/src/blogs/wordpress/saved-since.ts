// Only what was saved after a file came can use it.
import { difference, minBy } from "es-toolkit";
import * as z from "zod";
import type { Client, Query } from "../site/client.ts";
import { byLists, PAGE_SIZE } from "../site/paging.ts";
import { readAll, readPage } from "./api.ts";

export interface Upload {
  readonly id: number;
  /** In the site's zone. */
  readonly date: string;
}

/** A theme's parts have names for ids. */
export const anyId = z.object({ id: z.union([z.number(), z.string()]) });

/**
 * The entries under a route that were saved since the first of these uploads. WordPress takes a new entry's own date
 * for the time of its saving, however early that is. Its id still shows that it came later.
 */
export async function savedSince<Entry extends z.infer<typeof anyId>>(
  client: Client,
  schema: z.ZodType<Entry>,
  route: string,
  query: Query,
  uploads: readonly Upload[],
): Promise<Entry[]> {
  const first = minBy(uploads, ({ id }) => id);
  if (!first) return [];
  const secondBefore = new Date(Date.parse(`${first.date}Z`) - 1000).toISOString().slice(0, 19);
  const [modified, laterIds] = await Promise.all([
    readAll(client, schema, route, { ...query, modified_after: secondBefore }),
    idsAbove(client, route, query, first.id),
  ]);
  const backdated = difference(
    laterIds,
    modified.map(({ id }) => String(id)),
  );
  const others = await byLists(backdated, (list) =>
    readAll(client, schema, route, { ...query, include: list.join() }),
  );
  return [...modified, ...others];
}

async function idsAbove(client: Client, route: string, query: Query, floor: number): Promise<string[]> {
  const ids: string[] = [];
  for (let page = 1; ; page++) {
    const { items } = await readPage(client, anyId, route, {
      ...query,
      _fields: "id",
      orderby: "id",
      order: "desc",
      page,
    });
    const above = items.filter(({ id }) => Number(id) > floor);
    ids.push(...above.map(({ id }) => String(id)));
    if (above.length < PAGE_SIZE) return ids;
  }
}
