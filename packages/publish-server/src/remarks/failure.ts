import { NoDraftError } from "@draftwire/shared/drafts/folder/no-draft";
import { NotFoundError, UserError } from "@draftwire/shared/errors";
import { describeFailure } from "@draftwire/shared/failure";
import { type Remark, wordsOf } from "./remark.ts";

/** Throws a remark. Its message is the model's, since tools and resources answer with that. */
export class Failure extends UserError {
  readonly remark: Remark;

  constructor(cause: Remark | string, options?: ErrorOptions) {
    const remark: Remark = typeof cause === "string" ? { code: "error", text: cause } : cause;
    super(wordsOf(remark, "model"), options);
    this.remark = remark;
  }
}

/** The same, for something that was asked for by name. The protocol has an error of its own for that. */
export class NotFoundFailure extends NotFoundError {
  readonly remark: Remark;

  constructor(remark: Remark) {
    super(wordsOf(remark, "model"));
    this.remark = remark;
  }
}

/** Whatever was thrown, as a value. A fault of ours is logged. */
export function remarkOf(error: unknown): Remark {
  if (error instanceof Failure || error instanceof NotFoundFailure) return error.remark;
  if (error instanceof NoDraftError) return { code: "noDraft", reason: error.reason };
  return { code: "error", text: describeFailure(error) };
}
