// Hugo's templates for links and images hand each address to Go's url.Parse, and one that it refuses fails the build.

const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const USER = /[\w.~!$&'()*+,;=:%@-]*@/.source;
const HOST = String.raw`\[[\da-f]*:[\da-f:]*\]|(?:[\w.~-]|%[89a-f][\da-f]|[^\0-\x7f])*`;
const AUTHORITY = new RegExp(`^(?:${USER})?(?:${HOST})(?::\\d*)?$`, "i");
const STRAY_PERCENT = /%(?![\da-f]{2})/i;
/** Global. What Hugo makes a link of by itself. */
export const BARE_ADDRESS: RegExp =
  /(?:(?:https?|ftp):\/\/|www\.)[\w@:%.+~#=-]{1,256}\.[a-z]+(?::\d+)?(?:[/#?][^\s<]*)?/g;

/** Whether Go is known to read it. */
export function isSoundAddress(address: string): boolean {
  const withoutQuery = address.replace(/^([^?#]*)\?[^#]*/, "$1");
  if (/\p{Cc}/u.test(address) || STRAY_PERCENT.test(withoutQuery)) return false;
  const rest = withoutQuery.replace(/#.*/, "").replace(SCHEME, "");
  if (rest.startsWith("//")) return AUTHORITY.test(rest.split("/")[2] ?? "");
  return SCHEME.test(address) || !/^[^/]*:/.test(rest);
}

export function isSoundBareAddress(typed: string): boolean {
  return isSoundAddress(typed.replace(/^www\./, "http://$&"));
}

/** Go's templates put `#ZgotmplZ` in the place of such an address. */
export function hasOddScheme(address: string): boolean {
  return SCHEME.test(address) && !/^(?:https?|mailto):/i.test(address);
}
