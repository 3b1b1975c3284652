// The posts and images of memory-blog.ts. Every request is final, and a repeated one is done again.
import { once } from "node:events";
import { createServer } from "node:http";

export async function startMemorySite() {
  const posts = new Map();
  const images = new Map();
  /** Each gives the fields that it spoils, from the new ones and the old. */
  const faults = [];
  let count = 0;
  const methods = {
    posts: () => [...posts.values()],
    save: ({ id = String(++count), mark, fields }) => {
      if (!fields) return void posts.delete(id);
      return posts
        .set(id, {
          ...fields,
          uuid: posts.get(id)?.uuid ?? crypto.randomUUID(),
          mark,
          ...faults[0]?.(fields, posts.get(id)),
          id,
        })
        .get(id);
    },
    findImage: ({ name }) => images.get(name),
    putImage: ({ name }) => images.set(name, `/uploads/${++count}.png`).get(name),
    removeImage: ({ name }) => void images.delete(name),
  };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    response.end(
      JSON.stringify({ result: methods[pathname.slice(1)](JSON.parse(searchParams.get("input"))) }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  return { url, posts, images, faults, close: () => server.close().closeAllConnections() };
}
