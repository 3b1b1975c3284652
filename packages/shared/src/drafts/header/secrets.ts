import { keyIdentity } from "./keys.ts";

const PASSWORD_KEYS = [
  "password",
  "postpassword",
  "pagepassword",
  "dgpassword",
  "passphrase",
  "passcode",
  "passwd",
];
/** Reads widely, since it has to find the key in a header that is broken. */
const TYPED_KEY = /(?:^|[{,.])[ \t"'-]*(?:\w[\w-]{0,20} ?)?pass[-_ ]?(?:word|phrase|code|wd)\b/im;

export const PASSWORD_IDENTITIES: string = PASSWORD_KEYS.join(" ");

export function isPasswordKey(key: string): boolean {
  return PASSWORD_KEYS.includes(keyIdentity(key));
}

export function mayHoldPassword(source: string): boolean {
  return TYPED_KEY.test(source);
}

/** What follows one key on a line, up to any password's key, as JSON may have all its keys on one line. */
export function beforePassword(rest: string): string {
  const next = rest.search(/[{,] {0,20}["']?[\w-]{0,20}pass[-_ ]?(?:word|phrase|code|wd)["']? *[:=]/i);
  return next < 0 ? rest : rest.slice(0, next);
}
