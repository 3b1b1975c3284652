import type { Client, Query } from "../site/client.ts";
import type { Page } from "../site/paging.ts";
import { readPage } from "./api.ts";
import { postSchema, type WordPressPost } from "./posts.ts";

/**
 * Newest first. WordPress leaves posts of one date in any order, which differs from page to page, so those at
 * either end of a page are read again by id.
 */
export async function readByDate(
  client: Client,
  route: string,
  query: Query,
  page: number,
  size: number,
): Promise<Page<WordPressPost>> {
  const read = (more: Query): Promise<Page<WordPressPost>> =>
    readPage(client, postSchema, route, { ...query, ...more });
  const start = (page - 1) * size;
  const { items, total } = await read({ page, per_page: size });
  const [first, last] = [items[0]?.date, items.at(-1)?.date];
  if (!first || !last || total <= size) return { items, total };

  const ofDate = async (date: string, offset: number): Promise<WordPressPost[]> => {
    const [after, before] = [-1000, 1000].map((ms) =>
      new Date(Date.parse(`${date}Z`) + ms).toISOString().slice(0, 19),
    );
    const per_page = items.filter((post) => post.date === date).length;
    return (await read({ after, before, orderby: "id", offset, per_page })).items;
  };
  const newer = start > 0 ? (await read({ after: first, per_page: 1 })).total : 0;
  const [head, tail] = await Promise.all([
    ofDate(first, start - newer),
    first === last ? [] : ofDate(last, 0),
  ]);
  return { items: [...head, ...items.filter(({ date }) => date !== first && date !== last), ...tail], total };
}
