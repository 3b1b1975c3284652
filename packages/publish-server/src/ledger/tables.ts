import type { Generated } from "kysely";
import type { Action, Phase } from "./records.ts";

export interface LedgerTables {
  draftwire_format: { version: number };
  draftwire_links: {
    blog: string;
    post_id: string;
    folder: string;
    /** Null once another draft has taken the file's name. */
    path: string | null;
    title: string;
    slug: string;
    text_digest: string;
    link: string;
  };
  draftwire_changes: {
    id: Generated<number>;
    blog: string;
    post_id: string;
    action: Action;
    phase: Phase;
    at: string;
    approver: string;
    route: string;
    undoes: number | null;
    link: string | null;
    /** JSON that names its long texts by their digests. */
    detail: string;
  };
  /** `bytes` are the text, deflated, or where `base` is set its difference from that one. */
  draftwire_texts: { digest: string; base: string | null; bytes: Buffer };
  draftwire_marks: { mark: string; blog: string };
  draftwire_memos: { key: string; value: string };
  draftwire_media: { blog: string; name: string; url: string };
  draftwire_pulls: { blog: string; post_id: string; fields: string };
  draftwire_untold: { change: number; blog: string; urls: string };
  draftwire_answers: { question: string; at: string };
}
