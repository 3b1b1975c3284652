// Writes the repository that a release runs in into the manifests. npm's provenance checks `repository`
// against it, and the MCP registry grants a name only under its owner.
import { readJson, SERVER_FOLDERS, updateJson } from "./packages.ts";

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
if (!GITHUB_SERVER_URL || !GITHUB_REPOSITORY) {
  throw new Error("GITHUB_SERVER_URL and GITHUB_REPOSITORY must be set, as they are in a GitHub workflow.");
}
const url = `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`;
const [owner] = GITHUB_REPOSITORY.split("/");

for (const folder of SERVER_FOLDERS) {
  const name = readJson(folder, "server.json").name.replace(/^[^/]*/, `io.github.${owner}`);
  updateJson(folder, "server.json", { name, repository: { url, source: "github", subfolder: folder } });
  updateJson(folder, "package.json", {
    mcpName: name,
    repository: { type: "git", url: `git+${url}.git`, directory: folder },
    homepage: `${url}#readme`,
    bugs: `${url}/issues`,
  });
}
