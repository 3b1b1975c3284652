import type { CommandLine } from "@draftwire/shared/cli/command-line";
import { dataDirectory } from "@draftwire/shared/cli/data-directory";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { selectionOf } from "@draftwire/shared/drafts/folder/selection";
import type { Writer } from "@draftwire/shared/drafts/writing/writer";
import { once } from "es-toolkit";
import type { Catalog } from "./catalog/catalog.ts";
import type { Editor } from "./editing/editor.ts";
import type { JointEditor } from "./editing/together/editor.ts";

/** The folder that a server was started on. Each part loads on first use, so the handshake pays for none. */
export class Workspace {
  readonly mayWrite: boolean;
  readonly dataDirectory: string;
  readonly folder: () => Promise<DraftFolder>;
  readonly catalog: () => Promise<Catalog>;
  readonly writer: () => Promise<Writer>;
  readonly editor: () => Promise<Editor>;
  readonly jointEditor: () => Promise<JointEditor>;

  constructor(line: CommandLine) {
    this.mayWrite = line.has("write");
    this.dataDirectory = dataDirectory(line);
    this.folder = once(async () => {
      const { DraftFolder } = await import("@draftwire/shared/drafts/folder/folder");
      return new DraftFolder(line.operands[0], selectionOf(line));
    });
    this.catalog = once(async () => {
      const { Catalog } = await import("./catalog/catalog.ts");
      return new Catalog(await this.folder());
    });
    this.writer = once(
      async () => new (await import("@draftwire/shared/drafts/writing/writer")).Writer(this.dataDirectory),
    );
    this.editor = once(async () => {
      const { Editor } = await import("./editing/editor.ts");
      return new Editor(await this.folder(), await this.writer());
    });
    this.jointEditor = once(async () => {
      const { JointEditor } = await import("./editing/together/editor.ts");
      return new JointEditor(await this.folder(), await this.writer(), this.dataDirectory);
    });
  }
}
