import type { Proposal } from "../../src/approval/proposal.ts";

export function proposalOf(overrides: Partial<Proposal> = {}): Proposal {
  return {
    verb: "Publish",
    heading: "Publish a new post",
    facts: [
      { label: "Title", value: "Tags like <b> & more" },
      { label: "Status", value: "published" },
    ],
    notices: ["Removed for safety: <script> (line 4)."],
    diff: () => undefined,
    preview: { title: "Tags like <b> & more", html: "<p>The body.</p>", cover: undefined, media: [] },
    ...overrides,
  };
}
