import { codeOf, messageOf, UserError } from "@draftwire/shared/errors";
import { oneLine } from "@draftwire/shared/text/words";
import { LOCK_WAIT_SECONDS } from "./pool.ts";
import { describeTarget, type Target } from "./target.ts";

/** The database was reached, and refused a statement. */
export class RefusedError extends UserError {
  override readonly name: string = "RefusedError";
}

const LOCKED = /^(SQLITE_BUSY|SQLITE_LOCKED|55P03|40P01|ER_LOCK_)/;
const UNREACHABLE = /^(E[A-Z]+$|EAI_|PROTOCOL_|57P0|08|ER_SERVER_SHUTDOWN|ER_CONNECTION_KILLED)/;
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^(28|ER_ACCESS_DENIED)|password must be/, "Check the user and the password (DRAFTWIRE_DB_PASSWORD)."],
  [/^(3D000|ER_BAD_DB|ER_DBACCESS)/, "Check the database's name in the URL."],
  [/^SQLITE_(NOTADB|CORRUPT)/, "Check that the path names a sound SQLite database."],
  [/^SQLITE_(READONLY|CANTOPEN)/, "Check that the file and its folder are there and writable."],
  [
    /^(HANDSHAKE_SSL|ERR_TLS|\w*CERT|UNABLE_TO_VERIFY)/,
    "Name its certificate authority with sslrootcert=<file>.",
  ],
];
const DENIED = /^(42501|ER_TABLEACCESS|ER_COLUMNACCESS)/;

export function lockedOut(target: Target): UserError {
  return new UserError(
    `Another writer kept ${describeTarget(target)} locked (Draftwire waits ${LOCK_WAIT_SECONDS} s). Nothing was written; try again.`,
  );
}

/** A driver's error as one that names the database, the cause and the next step. */
export function explain(error: unknown, target: Target): UserError {
  if (error instanceof UserError) return error;
  const code = codeOf(error) ?? "";
  const cause = oneLine(messageOf(error), 300) || code;
  const place = describeTarget(target);
  if (LOCKED.test(code)) return lockedOut(target);
  if (UNREACHABLE.test(code) || /connection (terminated|error|is in closed)|timeout expired/i.test(cause)) {
    return new UserError(`Cannot reach ${place}: ${cause}. Check that it is running, then try again.`);
  }
  const advice = ADVICE.find(([pattern]) => pattern.test(`${code} ${cause}`))?.[1];
  if (advice) return new UserError(`Cannot use ${place}: ${cause}. ${advice}`);
  const next = DENIED.test(code)
    ? "Connect as a user who may read and write the blog's tables."
    : "If its tables have changed, restart the server and run `draftwire-publish doctor`.";
  return new RefusedError(`${place} refused a statement: ${cause}. ${next}`, { cause: error });
}
