import * as z from "zod";
import { type Answer, type Client, type Query, SiteRefusal } from "../site/client.ts";
import { allPages, PAGE_SIZE, type Page } from "../site/paging.ts";

export const indexSchema = z.object({
  home: z.string(),
  /** Where WordPress itself is installed, and so its dashboard. */
  url: z.string().optional().catch(undefined),
  /** Older versions do not tell these two. */
  show_on_front: z.string().optional().catch(undefined),
  page_for_posts: z.number().optional().catch(undefined),
  namespaces: z.array(z.string()),
  gmt_offset: z.coerce.number().catch(0),
  timezone_string: z.string().catch(""),
  authentication: z
    .object({ "application-passwords": z.object({ endpoints: z.object({ authorization: z.string() }) }) })
    .optional()
    .catch(undefined),
});
export type Index = z.infer<typeof indexSchema>;

export const withId = z.object({ id: z.number() });

export const errorSchema = z.object({ code: z.string(), message: z.string() });

/** WordPress's name for the cause, where it has refused a call. */
export function errorCodeOf(error: unknown): string | undefined {
  return error instanceof SiteRefusal ? errorSchema.safeParse(error.answer.data).data?.code : undefined;
}

const failureSchema = errorSchema.extend({ data: z.object({ status: z.number() }) });

/** Once a plugin has printed something, PHP can set neither a status nor a header. An error has it in its body too. */
export function statusOf({ status, data }: Answer): number {
  return status === 200 ? (failureSchema.safeParse(data).data?.data.status ?? status) : status;
}

export async function readPage<Item>(
  client: Client,
  schema: z.ZodType<Item>,
  path: string,
  query: Query,
): Promise<Page<Item>> {
  try {
    const call = { query: { per_page: PAGE_SIZE, ...query } };
    const { data, headers } = await client.call(z.array(schema), path, call);
    const total = headers.get("x-wp-total");
    return total === null
      ? await readEnveloped(client, schema, path, call.query)
      : { items: data, total: Number(total) };
  } catch (error) {
    if (errorCodeOf(error) === "rest_post_invalid_page_number") return { items: [], total: 0 };
    throw error;
  }
}

export function readAll<Item>(
  client: Client,
  schema: z.ZodType<Item>,
  path: string,
  query: Query,
): Promise<Item[]> {
  return allPages((page) => readPage(client, schema, path, { ...query, orderby: "id", page }));
}

/** Has the headers sent inside the body, for a site that loses them. */
async function readEnveloped<Item>(
  client: Client,
  schema: z.ZodType<Item>,
  path: string,
  query: Query,
): Promise<Page<Item>> {
  const envelope = z.object({
    body: z.array(schema),
    headers: z.object({ "X-WP-Total": z.coerce.number() }).optional().catch(undefined),
  });
  const { body, headers } = await client.data(envelope, path, { query: { ...query, _envelope: 1 } });
  return { items: body, total: headers?.["X-WP-Total"] ?? body.length };
}

/** By POST, since many hosts let no DELETE through. Nothing goes to the trash. */
export async function destroy(client: Client, path: string): Promise<void> {
  await client.call(z.object({ deleted: z.literal(true) }), path, {
    method: "POST",
    query: { _method: "DELETE", force: "true" },
  });
}
