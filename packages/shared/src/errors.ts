/** A failure that the person or the model can act on. Its message names the cause and the next step. */
export class UserError extends Error {
  override readonly name: string = "UserError";
}

/** A resource or a thing asked for by name does not exist. */
export class NotFoundError extends UserError {
  override readonly name: string = "NotFoundError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or driver error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
