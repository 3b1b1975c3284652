/** What Unicode does not decompose, yet people type in the plain way. */
const PLAIN_FORMS: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
  "‐": "-",
  "–": "-",
  "\u00ad": "",
};
const REPLACED = new RegExp(`[\u0300-\u036f]|[${Object.keys(PLAIN_FORMS).join("")}]`, "g");

/** The form in which text is compared: no letter case, accents, full-width forms or curly quotes. */
export function fold(text: string): string {
  // Runs are kept short because normalizing a pile of combining marks takes quadratic time.
  return text.replace(/[\u0080-\uffff]{1,1000}/g, foldRun).toLowerCase();
}

function foldRun(run: string): string {
  return (
    PLAIN_FORMS[run] ??
    run
      .normalize("NFKD")
      .toLowerCase()
      .replace(REPLACED, (character) => PLAIN_FORMS[character] ?? "")
      .normalize("NFC")
  );
}
