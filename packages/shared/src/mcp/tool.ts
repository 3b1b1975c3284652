import * as z from "zod";
import { type ArgumentRules, parseArguments, portableSchema } from "./arguments.ts";
import type { CallContext } from "./context.ts";
import type { FormChannel, FormRequest } from "./forms.ts";

/** One field from which the annotations and the scope that a remote caller needs both follow. */
export type ToolKind =
  /** Changes nothing. */
  | "read"
  /** Adds or renames, and never replaces. */
  | "add"
  /** Replaces what was there. */
  | "change"
  /** Changes a live site, after asking the person. */
  | "confirm";

export interface ToolContext extends CallContext {
  forms(): Promise<FormChannel>;
}

/** For small results that programs use. Some hosts show the model only `structured`, so it must say it all. */
export interface StructuredResult {
  readonly text: string;
  readonly structured: Record<string, unknown>;
}

export type ToolResult = string | StructuredResult | FormRequest;

export interface ToolDefinition<Shape extends z.ZodRawShape> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly kind: ToolKind;
  readonly input: Shape;
  /** Arguments that carry a document, and so escape the size limit of ordinary ones. */
  readonly documents?: readonly (keyof Shape & string)[];
  /** Throw a `UserError` to fail. A `cursor` argument arrives decoded, as `context.paging.position`. */
  run(input: z.output<z.ZodObject<Shape>>, context: ToolContext): Promise<ToolResult>;
}

export interface Tool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly kind: ToolKind;
  readonly inputSchema: z.core.JSONSchema.JSONSchema;
  /** Validates the arguments and returns the call, ready to run. */
  prepare(given: Record<string, unknown>): PreparedCall;
}

export interface PreparedCall {
  readonly cursor: string | undefined;
  /** The arguments that decide what the pages hold. */
  readonly query: string;
  run(context: ToolContext): Promise<ToolResult>;
}

export function defineTool<Shape extends z.ZodRawShape>(definition: ToolDefinition<Shape>): Tool {
  const { name, title, description, kind, documents = [] } = definition;
  const schema = z.strictObject(definition.input);
  const rules: ArgumentRules<z.output<z.ZodObject<Shape>>> = {
    schema,
    jsonSchema: portableSchema(schema),
    documents,
  };
  return {
    name,
    title,
    description,
    kind,
    inputSchema: rules.jsonSchema,
    prepare(given: Record<string, unknown>): PreparedCall {
      const input = parseArguments(rules, given);
      const { cursor, limit: _limit, ...query }: Record<string, unknown> = input;
      return {
        cursor: typeof cursor === "string" ? cursor : undefined,
        query: "cursor" in definition.input ? JSON.stringify([name, query]) : name,
        run: (context) => definition.run(input, context),
      };
    },
  };
}
