// The markup that Draftwire gives footnotes. A blog that keeps them in a form of its own reads them as this.

/** The group is the note's number. */
export const NOTE_MARK: RegExp =
  /<sup class="footnote-ref"><a href="#footnote(\d+)">\[\1(?::\d+)?\]<\/a>(?:<a [^<>]*footnote-anchor[^<>]*><\/a>)?<\/sup>/g;
/** One note in the list. The groups are its number and its content, with the links back to its marks. */
export const NOTE_ITEM: RegExp =
  /<li id="footnote(\d+)" class="footnote-item">([\s\S]*?)<\/li>(?=\s*(?:<li id="footnote|<\/ol>\s*<\/section>))/g;
export const BACK_LINK: RegExp = / ?<a href="#footnote-ref[\d:]+" class="footnote-backref">[^<>]*<\/a>/g;
export const NOTES_RULE = '<hr class="footnotes-sep">';
export const NOTES_SECTION = '<section class="footnotes">';

export function noteMark(number: number): string {
  const anchor = `<a class="footnote-anchor" id="footnote-ref${number}"></a>`;
  return `<sup class="footnote-ref"><a href="#footnote${number}">[${number}]</a>${anchor}</sup>`;
}

/** The list of notes that are one line each, and have one mark each. */
export function notesSection(lines: readonly string[]): string {
  const items = lines.map((line, index) => {
    const back = `<a href="#footnote-ref${index + 1}" class="footnote-backref">↩︎</a>`;
    return `<li id="footnote${index + 1}" class="footnote-item"><p>${line} ${back}</p>\n</li>\n`;
  });
  return `${NOTES_SECTION}\n<ol class="footnotes-list">\n${items.join("")}</ol>\n</section>`;
}

/** What `notesSection` would make this section of. Undefined for any other HTML. */
export function linesOfNotes(section: string): string[] | undefined {
  const lines = Array.from(section.matchAll(NOTE_ITEM), ([, , content = ""]) =>
    content.replace(BACK_LINK, "").trim().slice("<p>".length, -"</p>".length),
  );
  const isOneLineEach = lines.every((line) => !line.includes("</p>"));
  return isOneLineEach && notesSection(lines) === section ? lines : undefined;
}
