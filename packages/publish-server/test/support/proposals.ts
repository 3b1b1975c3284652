import { vi } from "vitest";

const title = "Tags like <b> & more";

export function liveAt(url: string) {
  const result = { action: "created", id: "1", url, status: "published", title, blog: "staging" };
  const rows = [{ subject: "a.md", state: "written", result, remarks: [] }];
  const report = { kind: "publish", blog: "staging", isSingle: true, rows, omissions: [] };
  return { ok: true, report, remarks: [], notices: [] };
}

export const LIVE = liveAt("/a");

export function questionOf({
  apply = async () => LIVE,
  preview = { title, html: "<p>The body.</p>", cover: undefined, media: [] },
} = {}) {
  const post = {
    heading: "Publish a new post",
    facts: [],
    notices: [],
    compare: async () => undefined,
    preview,
  };
  const words = { action: "Publish", predicate: "will go live.", effect: "Goes live now", blog: "staging" };
  return {
    subject: "a.md",
    digest: "1",
    keys: new Set(["a"]),
    members: [],
    proposal: { verb: "Publish", title, ...words, posts: [post], mergeable: [], unmergeable: [] },
    apply: vi.fn(apply),
  };
}
