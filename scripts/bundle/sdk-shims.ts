// Takes the place of the MCP SDK's platform module, which would load Ajv at every start. The SDK needs Ajv
// for `elicitInput` and `fromJsonSchema` alone; the servers call neither, and validate with zod.

export const process: NodeJS.Process = globalThis.process;

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("No JSON Schema validator is bundled. Validate with zod.");
  }
}
