import { NotFoundError, UserError } from "@draftwire/shared/errors";
import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import { quoted } from "@draftwire/shared/text/words";
import * as z from "zod";
import type { ChangeRequest } from "../approval/approvals.ts";
import type { Blog } from "../blog/blog.ts";
import type { StoredPost } from "../blog/post.ts";
import { POST_ARGUMENT } from "./arguments.ts";
import { change } from "./change.ts";
import type { Services } from "./services.ts";

export function pullPost(services: Services): Tool {
  return defineTool({
    name: "pull_post",
    title: "Pull a post into a draft",
    kind: "confirm",
    description:
      "To edit a post that has no draft, or keep edits made on the blog: writes it as a draft, or merges into its draft. The person must confirm. Never retype a post. Returns path and version, for edit_draft, then publish_draft.",
    input: {
      post: POST_ARGUMENT.optional(),
      posts: z.array(z.string()).optional().describe("In place of post: several"),
      query: z.string().optional().describe("In place of post: all that have this text or link"),
      path: z.string().optional().describe("For a new draft; default <slug>.md"),
    },
    async run({ post, posts = [], query, path }, context) {
      if ([post !== undefined, posts.length > 0, Boolean(query?.trim())].filter(Boolean).length !== 1)
        throw new UserError("Pass one of post, posts and query.");
      const references = post === undefined ? posts : [post];
      if (path !== undefined && references.length !== 1)
        throw new UserError("path takes exactly one post, named in post.");
      const { planPulls } = await import("../publishing/plan/pull.ts");
      const { findPosts } = await import("../publishing/tracking/find-posts.ts");
      const plan: ChangeRequest["plan"] = async (publisher) => {
        const { blog } = publisher;
        const found = query?.trim() ? await postsToPull(blog, query) : await findPosts(blog, references);
        return planPulls(publisher, found, path);
      };
      const flags = [...(query ? ["--query", query] : []), ...(path === undefined ? [] : ["--path", path])];
      return change(services, { command: { name: "pull", subjects: references, flags }, plan }, context);
    },
  });
}

async function postsToPull(blog: Blog, text: string): Promise<StoredPost[]> {
  const { postsHaving } = await import("../blog/search.ts");
  const { MOST_IN_A_CALL } = await import("../publishing/plan/batch.ts");
  const posts = await postsHaving(blog, text);
  if (posts.length === 0) throw new NotFoundError(`No post has ${quoted(text)} in its title, slug or body.`);
  if (posts.length <= MOST_IN_A_CALL) return posts;
  throw new UserError(`${posts.length} posts have that text, and one call takes ${MOST_IN_A_CALL}.`);
}
