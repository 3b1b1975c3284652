// Makes each server.json follow its package.json.
import { readJson, SERVER_FOLDERS, updateJson } from "./packages.ts";

for (const folder of SERVER_FOLDERS) {
  const { version, description } = readJson(folder, "package.json");
  const packages = readJson(folder, "server.json").packages.map((entry) => ({ ...entry, version }));
  updateJson(folder, "server.json", { version, description, packages });
}
