import { UserError } from "@draftwire/shared/errors";
import { Failure } from "../remarks/failure.ts";

/** The blog answered no, so the request did nothing. After a plain UserError, that is unknown. */
export class RefusedError extends Failure {
  override readonly name: string = "RefusedError";
}

/** The installation is at fault, not the file that was to be opened. */
export class DriverError extends UserError {
  override readonly name: string = "DriverError";
}

/** Another writer holds a lock. The request did nothing. */
export class LockedError extends UserError {
  override readonly name: string = "LockedError";
}
