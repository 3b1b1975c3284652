import { words } from "es-toolkit";

const PRIVATE_WORD = /^(?:private|secret|confidential)$/i;
/** Spelt as a post's address: `my-private-cloud`. */
const SLUG = /^[a-z\d]+(?:-[a-z\d]+)+$/;
/** Such a folder gathers notes, even if it has an index. */
const COLLECTION = /-(?:notes?|files|docs|stuff|journal)$|^\d{1,3}(?:-\d{1,3})?-[a-z]+$/;
const BUNDLE_NOTE = /^index\./i;

/** The first folder on the path whose name says that it is private. */
export function privateFolderOn(path: string): string | undefined {
  if (!/private|secret|confidential/i.test(path)) return undefined;
  const folders = path.split("/");
  const [file = "", own = ""] = folders.toReversed();
  // A bundle's folder is named after its post, so that name tells the subject and not the readers.
  const isNamedAfterPost = BUNDLE_NOTE.test(file) && SLUG.test(own) && !COLLECTION.test(own);
  return folders.slice(0, isNamedAfterPost ? -2 : -1).find(isPrivateName);
}

function isPrivateName(name: string): boolean {
  const all = words(name).filter((word) => /\p{L}/u.test(word));
  return all.some((word) => PRIVATE_WORD.test(word)) || /^secrets$/i.test(all.join(" "));
}
