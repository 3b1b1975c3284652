// Obsidian's Columns plugin shows a `col` fence as prose, and hides its comments. A blog shows all of it as code.
import type { Draft } from "@draftwire/shared/drafts/draft";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import type { Remark } from "../../remarks/remark.ts";

const COLUMNS = /^[\s>]{0,60}(?:```|~~~)[`~]{0,20} {0,9}col(?:-md)?\s/;
const MAY_HAVE_COLUMNS = /(?:```|~~~) {0,9}col\b/;
const COMMENT_START = /%%|<!--/;

export function commentsInColumns({ body, bodyLine }: Draft): Remark[] {
  if (!MAY_HAVE_COLUMNS.test(body)) return [];
  const revision = Revision.of(body, {}, bodyLine);
  return revision.survey.code().flatMap(({ start, end }): Remark[] => {
    const code = revision.markdown.slice(start, end);
    const comment = COLUMNS.test(code) ? code.search(COMMENT_START) : -1;
    return comment < 0 ? [] : [{ code: "commentInColumns", line: revision.lineAt(start + comment) }];
  });
}
