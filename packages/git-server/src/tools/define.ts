import { defineTool, type Tool } from "@draftwire/shared/mcp/tool";
import * as z from "zod";
import type { Git } from "../git/git.ts";
import type { Repositories } from "../repositories.ts";

export interface GitToolDefinition<Shape extends z.ZodRawShape> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly input: Shape;
  run(git: Git, input: z.output<z.ZodObject<Shape>>): Promise<string>;
}

/** Each tool repeats the names, so a longer list is left to the instructions. */
const LISTED_NAMES_BYTES = 48;

export type GitTool = (repositories: Repositories) => Tool;

/** A tool that reads one repository, which `repo` chooses where several are served. */
export function gitTool<Shape extends z.ZodRawShape>(definition: GitToolDefinition<Shape>): GitTool {
  return (repositories) => {
    const choice: z.ZodRawShape = repositories.names.length > 1 ? { repo: repoArgument(repositories) } : {};
    return defineTool({
      ...definition,
      kind: "read",
      input: { ...choice, ...definition.input },
      run(input, context): Promise<string> {
        const given: Record<string, unknown> = input;
        const repo = typeof given.repo === "string" ? given.repo : undefined;
        return repositories.use(repo, context, (git) => definition.run(git, input));
      },
    });
  };
}

/** Optional to the schema, so that a call without it gets our message, which lists the names. */
function repoArgument({ names }: Repositories): z.ZodOptional<z.ZodString> {
  const listed = names.join(", ");
  const isShort = Buffer.byteLength(listed) <= LISTED_NAMES_BYTES;
  return z
    .string()
    .optional()
    .describe(isShort ? `Required: ${listed}` : "Required: the repository's folder name");
}
