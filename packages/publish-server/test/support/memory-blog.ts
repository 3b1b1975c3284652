// publish-server on a blog whose writes are final and whose server chooses images' addresses.
// The posts live in the test's memory (memory-site.ts), so they outlast a kill of this process.
import { runProgram } from "@draftwire/shared/cli/run";
import { UserError } from "@draftwire/shared/errors";
import { jsonBlog } from "../../example/json-blog.ts";
import { createServer } from "../../src/server.ts";
import { SERVER_FLAGS, settingsOf } from "../../src/settings.ts";

function memoryBlog({ timeoutMs }) {
  const ask = async (method, input = {}) => {
    const query = new URLSearchParams({ input: JSON.stringify(input) });
    try {
      const response = await fetch(`${process.env.SITE}${method}?${query}`, {
        signal: AbortSignal.timeout(timeoutMs),
      });
      return (await response.json()).result;
    } catch (error) {
      throw new UserError(`The site gave no answer: ${error.message}.`);
    }
  };
  const site = {
    posts: () => ask("posts"),
    save: (request) => ask("save", request),
    media: {
      place: "memory",
      find: (name) => ask("findImage", { name }),
      put: (name) => ask("putImage", { name }),
      remove: (name) => ask("removeImage", { name }),
    },
  };
  return jsonBlog(site, Number(process.env.LATE_MS ?? 0));
}

void runProgram({
  command: "memory-blog",
  manifest: { name: "memory-blog", version: "1.0.0", description: "" },
  operands: ["[folder]"],
  flags: SERVER_FLAGS,
  createServer: (line) => {
    const settings = settingsOf(line, false);
    return createServer(settings, async () => memoryBlog(settings));
  },
  diagnose: async () => [],
});
