import { NotFoundError } from "../../errors.ts";

/** A path names no draft. The next step depends on who asked, so the reason is kept apart. */
export class NoDraftError extends NotFoundError {
  readonly reason: string;

  constructor(reason: string) {
    super(`${reason} Use a path relative to the drafts folder, as list_drafts shows it.`);
    this.reason = reason;
  }
}
