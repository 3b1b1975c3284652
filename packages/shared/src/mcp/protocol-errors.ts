import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError } from "@modelcontextprotocol/server";
import { NotFoundError, UserError } from "../errors.ts";
import { describeFailure } from "../failure.ts";

/** Prompts and resources have no `isError` result, so their failures travel as protocol errors. */
export async function withProtocolErrors<Result>(work: () => Promise<Result>, uri?: string): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const message = describeFailure(error);
    if (uri !== undefined && error instanceof NotFoundError) throw new ResourceNotFoundError(uri, message);
    const code =
      error instanceof UserError ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
    throw new ProtocolError(code, message);
  }
}
