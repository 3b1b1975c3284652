import type { CommandLine } from "../cli/command-line.ts";
import type { Finding } from "../cli/program.ts";
import { describeFailure } from "../failure.ts";
import { Issuer } from "./issuer.ts";
import { readHttpSettings } from "./settings.ts";

/** What `doctor` finds in the options that go with `--http`. */
export async function diagnoseHttp(line: CommandLine): Promise<Finding> {
  try {
    const { authentication, host, port } = readHttpSettings(line, process.env);
    if (authentication.kind === "oauth") await new Issuer(authentication.issuer).discover();
    const callers = {
      none: "everyone on this machine",
      token: "holders of DRAFTWIRE_HTTP_TOKEN",
      oauth: "holders of the issuer's tokens; its keys were found",
    }[authentication.kind];
    return { level: "ok", message: `HTTP on ${host}:${port} admits ${callers}.` };
  } catch (error) {
    return { level: "problem", message: describeFailure(error) };
  }
}
