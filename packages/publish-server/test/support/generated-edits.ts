// Drafts in which nearly every word is unique, and edits that find their place by such a word.
import fc from "fast-check";
import { PLAIN_HTML } from "../../src/blog/body-format.ts";
import { GHOST_BODY } from "../../src/blogs/ghost/body.ts";
import { HTML_CARD, toHtml } from "../../src/blogs/ghost/lexical.ts";
import { WORDPRESS_BODY } from "../../src/blogs/wordpress/body.ts";
import { split } from "../../src/comparing/slices.ts";

/** Each `W` becomes a word of its own, each `S` a secret, and `N` the block's number. */
const BLOCKS = [
  "W W W W.",
  "W W W\nW W W\nW W.",
  "W _W_ W __W__ W.",
  "W %%S%% W W <!-- S -->",
  "W W <!-- S\nS --> W W.",
  "W [W W](https://example.com/N) W `W` W.",
  "W W [W][rN] W.\n\n[rN]: https://example.com/rN",
  "W W[^nN] W W.\n\n[^nN]: W W W.",
  "W W^[W W W] W.",
  "W ~~W~~ W ==W== W $x^N$ W.",
  "## W W W",
  "W W W\n-----",
  "* W W\n* W W %%S%%\n    * W W\n* W W",
  "1. W W\n\n2. W W\n   W W\n\n3. W W",
  "- [ ] W W\n- [x] W W",
  "> W W\n> W W <!-- S -->\n>\n> W W",
  "> [!tip] W W\n> W W W",
  ":::note\nW W W\n:::",
  "|W|W|\n|-|-:|\n|W W|W|\n|W|W W|",
  "| W     | W |\n| ----- | - |\n| W W   | W |\n| W | W |",
  "~~~js\nW(W);\n\n  W = W;\n~~~",
  "![W W|240](pic.png)",
  "![W W](pic.png)\n%%S%%",
  '<figure><img src="pic.png" alt=""><figcaption>W W W</figcaption></figure>',
  "<details><summary>W W</summary>\n\nW W W\n\n</details>",
  "W W W.\n\n<!--\nS\n-->",
  "W W W.\n\n[^uN]: S",
  "W W W.\n\n*[XYZ]: S",
  "W `W W` W ~~W W~~ W <kbd>W W</kbd> W.",
  "W `W` `W` W ~~W~~ ~~W~~ W.",
  '<div class="offer">W W W</div>',
  "W [W W](unwritten.md) W [[Unwritten|W W]] W.",
];

/** Real posts repeat blocks. Each of these stands between two others, with one `again`. */
const REPEATS = ["Same again.", "![Same again](pic.png)", "~~~js\nagain();\n~~~"];

export const FOR_PAYING = {
  web: { nonMember: false, memberSegment: "status:-free" },
  email: { memberSegment: "status:-free" },
};

export const WORD = /w[a-z]\d+x\d+/g;

/** Two blocks of one kind are parted by a paragraph, since two lists would be one. */
export const drafts = fc
  .tuple(
    fc.array(fc.constantFrom(...BLOCKS), { minLength: 3, maxLength: 7 }),
    fc.option(fc.constantFrom(...REPEATS), { freq: 2 }),
  )
  .map(([chosen, repeat]) => {
    const templates = chosen.flatMap((each, index) => (repeat && index % 3 !== 0 ? [repeat, each] : each));
    const isList = (template) => /^(?:[*-]|1\.) /.test(template ?? "");
    const apart = templates.flatMap((each, index) =>
      isList(each) && isList(templates[index - 1]) ? [BLOCKS[0], each] : each,
    );
    return apart.map((template, block) => {
      let count = 0;
      return template.replace(/W|S(?!ame)|N/g, (sign) => {
        if (sign === "N") return String(block);
        return sign === "W" ? `wa${block}x${count++}` : `SECRET${block}x${count++}`;
      });
    });
  });

/** An edit's result. `words` are in the lines that it touched, and `isIn` says whether a body has the edit. */
export interface Made {
  readonly text: string;
  readonly words: string[];
  isIn(text: string): boolean;
}

type Edit = (text: string, word: string, fresh: string) => Made | undefined;

function replacing(
  pattern: (word: string) => RegExp,
  by: (found: string[], fresh: string) => string,
  isIn,
): Edit {
  return (text, word, fresh) => {
    const found = pattern(word).exec(text);
    if (!found) return undefined;
    const replacement = by([...found], fresh);
    return {
      text: text.replace(found[0], () => replacement),
      words: found[0].match(WORD) ?? [],
      isIn: (body) => isIn(body, word, fresh),
    };
  };
}

/** But in a heading's id. */
const anywhere = (word) => new RegExp(`(?<! id="[^"]*)${word}(?!\\d)`);
const has = (body, word) => anywhere(word).test(body);
/** Outside tags and code samples. */
const inProse = (word) => new RegExp(`(?<! id="[^"]*)\\b${word}\\b(?![^<>]*>)(?![^<]*</code>)`);
const inElement = (name) => (word) =>
  new RegExp(`<${name}\\b[^>]*>(?:(?!</?${name}\\b)[^])*?\\b${word}\\b(?:(?!</?${name}\\b)[^])*?</${name}>`);
const isInside = (names) => (body, word) => names.some((name) => inElement(name)(word).test(body));
const wrapping = (name, attributes = "", ...synonyms) =>
  replacing(
    inProse,
    ([word]) => `<${name}${attributes}>${word}</${name}>`,
    (body, word) => isInside([name, ...synonyms])(body, word) && body.includes(attributes.trim()),
  );

const WORDING: Record<string, Edit> = {
  reword: replacing(
    anywhere,
    (_, fresh) => fresh,
    (body, word, fresh) => has(body, fresh) && !has(body, word),
  ),
  addWord: replacing(
    anywhere,
    ([word], fresh) => `${word} ${fresh}`,
    (body, _, fresh) => has(body, fresh),
  ),
  dropWord: replacing(
    (word) => new RegExp(`(?<=\\d) ${word}(?!\\d)`),
    () => "",
    (body, word) => !has(body, word),
  ),
};

/** Edits of the outermost blocks. `cut` gives those, and `paragraph` makes one. */
function blockEdits(
  cut: (text: string) => string[],
  paragraph: (words: string) => string,
): Record<string, Edit> {
  const on =
    (change): Edit =>
    (text, word, fresh) => {
      const blocks = cut(text);
      const index = blocks.findIndex((block) => has(block, word));
      // Footnotes stay at the end, and with their marks.
      const made = /class="footnotes"|^\[\^?\w+\]:/.test(blocks[index] ?? "[a]:")
        ? undefined
        : change(blocks, index, word, fresh);
      return made && { ...made, text: `${blocks.join("\n\n")}\n` };
    };
  return {
    addBlock: on((blocks, index, _word, fresh) => {
      blocks.splice(index + 1, 0, paragraph(`${fresh} is new.`));
      return { words: [], isIn: (body) => has(body, fresh) };
    }),
    dropBlock: on((blocks, index, word) => {
      const [block] = blocks.splice(index, 1);
      return { words: block.match(WORD), isIn: (body) => !has(body, word) };
    }),
    joinBlocks: on((blocks, index) => {
      const isPlain = (block = "") =>
        /^(?:<!-- wp:paragraph[^>]*>\n)?(?:<p>)?w[^\n]*\.(?:<\/p>|$)/.test(block);
      if (!isPlain(blocks[index]) || !isPlain(blocks[index + 1])) return undefined;
      const pair = blocks
        .slice(index, index + 2)
        .map((block) => block.replace(/<!--.*?-->|<\/?p>/g, "").trim());
      blocks.splice(index, 2, paragraph(pair.join(" ")));
      const [last, next] = [pair[0].match(WORD).at(-1), pair[1].match(WORD)[0]];
      return { words: pair.join(" ").match(WORD), isIn: (body) => body.includes(`${last}. ${next}`) };
    }),
    splitBlock: on((blocks, index, word) => {
      const text = blocks[index].replace(/<!--.*?-->|<\/?p>/g, "").trim();
      const [above, below] = text.split(new RegExp(` (?=${word}\\b)`));
      if (!below || /[^\w .]/.test(text)) return undefined;
      blocks.splice(index, 1, paragraph(above), paragraph(below));
      return { words: text.match(WORD), isIn: (body) => new RegExp(`(?:<p>|\\n\\n)${word}\\b`).test(body) };
    }),
    moveToTop: on((blocks, index, word) => {
      const [top] = blocks[0].match(WORD) ?? [];
      if (index === 0 || !top) return undefined;
      blocks.unshift(...blocks.splice(index, 1));
      const isIn = (body) =>
        !has(body, top) || !has(body, word) || body.search(anywhere(word)) < body.search(anywhere(top));
      return { words: [], isIn };
    }),
  };
}

function htmlBlocks(html: string): string[] {
  const format = html.includes("<!-- wp:")
    ? WORDPRESS_BODY
    : html.includes("<!--kg-")
      ? GHOST_BODY
      : PLAIN_HTML;
  return split(html, format).map(({ source }) => source);
}

export const HTML_EDITS: Record<string, Edit> = {
  ...WORDING,
  ...blockEdits(htmlBlocks, (words) => `<p>${words}</p>`),
  bold: wrapping("strong"),
  strike: wrapping("del", "", "s"),
  raise: wrapping("sup"),
  colour: wrapping("span", ' style="color:red"'),
  code: replacing(
    (word) => new RegExp(`\\b${word} w\\w+(?![^<>]*>)(?![^<]*</code>)`),
    ([words]) => `<code>${words}</code>`,
    isInside(["code"]),
  ),
  plain: replacing(
    (word) => new RegExp(`<em>(${word})</em>`),
    ([, word]) => word,
    (body, word) => !isInside(["em"])(body, word),
  ),
  partAtSpace: replacing(
    (word) => new RegExp(`<(code|s|kbd)>(${word}) (w\\w+)</\\1>`),
    ([, name, first, second]) => `<${name}>${first}</${name}> <${name}>${second}</${name}>`,
    (body, word) => new RegExp(`${word}</(code|s|kbd)> <\\1>`).test(body),
  ),
  joinAtSpace: replacing(
    (word) => new RegExp(`(${word})</(code|s|kbd)> <\\2>(w\\w+)`),
    ([, first, , second]) => `${first} ${second}`,
    (body, word) => new RegExp(`<(?:code|s|kbd)>${word} w`).test(body),
  ),
  relate: replacing(
    (word) => new RegExp(`<a (href="https[^"]*">[^<]*\\b${word}\\b)`),
    ([, rest]) => `<a rel="sponsored noreferrer noopener" ${rest}`,
    (body, word) => new RegExp(`rel="sponsored noreferrer noopener"[^<]*\\b${word}\\b`).test(body),
  ),
  // Only Ghost has such cards.
  limit: replacing(
    (word) => new RegExp(`${HTML_CARD[0]}\\n(.*\\b${word}\\b.*)\\n${HTML_CARD[1]}`),
    ([, html]) => toHtml([{ type: "html", version: 1, html, visibility: FOR_PAYING }]).trim(),
    (body, word) =>
      new RegExp(`\\b${word}\\b.*"nonMember":false|u003e${word}\\b.*"nonMember":false`).test(body),
  ),
  relink: replacing(
    (word) => new RegExp(`href="https[^"]*"(>[^<]*\\b${word}\\b)`),
    ([, rest], fresh) => `href="https://example.org/${fresh}"${rest}`,
    (body, _, fresh) => body.includes(`https://example.org/${fresh}`),
  ),
  resize: replacing(
    (word) => new RegExp(`(alt="[^"]*\\b${word}\\b[^"]*") width="240"`),
    ([, alt]) => `${alt} width="300"`,
    (body) => body.includes('width="300"'),
  ),
  relevel: replacing(
    (word) => new RegExp(`<h2([^>]*>[^<]*\\b${word}\\b[^<]*)</h2>`),
    ([, rest]) => `<h3${rest}</h3>`,
    isInside(["h3"]),
  ),
  tick: replacing(
    (word) => new RegExp(`checkbox"( disabled[^>]*> ${word}\\b)`),
    ([, rest]) => `checkbox" checked="checked"${rest}`,
    (body, word) => new RegExp(`checked[^>]*> ${word}\\b`).test(body),
  ),
  addItem: (text, word, fresh) => {
    const found = new RegExp(`<li>${word}\\b`).exec(text);
    return found
      ? {
          text: text.replace(found[0], `<li>${fresh} too</li>$&`),
          words: [],
          isIn: (body) => has(body, fresh),
        }
      : undefined;
  },
  dropRow: replacing(
    (word) => new RegExp(`<tr>\\s*<td>${word}\\b[^]*?</tr>`),
    () => "",
    (body, word) => !has(body, word),
  ),
};

/** Inside a line of prose. */
const inLine = (word) => new RegExp(`(?<=\\d )${word}(?= w)(?![^\\n]*(?:;|\\]\\([^h]|<\\/))`);

export const MARKDOWN_EDITS: Record<string, Edit> = {
  ...WORDING,
  ...blockEdits(
    (markdown) =>
      markdown
        .trim()
        .split(/\n\n+(?=w\w+\b(?!.*\n\n<\/details)|Same|#|\||!|<f|<d|:::note|~~~js|\[|> |[*-] |1\.)/),
    String,
  ),
  bold: replacing(
    inLine,
    ([word]) => `**${word}**`,
    (body, word) => body.includes(`**${word}`),
  ),
  code: replacing(
    (word) => new RegExp(`(?<=^|\\d )${word} w\\w+(?= |$)(?![^\\n]*(?:;|\\]\\([^h]|<\\/))`, "m"),
    ([words]) => `\`${words}\``,
    (body, word) => body.includes(`\`${word}`),
  ),
  addItem: (text, word, fresh) => {
    const found = new RegExp(`^\\* ${word}\\b`, "m").exec(text);
    return found
      ? { text: text.replace(found[0], `* ${fresh} too\n$&`), words: [], isIn: (body) => has(body, fresh) }
      : undefined;
  },
};

/** Which edit, counted among those that are possible, and at which word. */
export const edits = fc.array(fc.tuple(fc.nat(1000), fc.nat(1000)), { minLength: 1, maxLength: 4 });

/** Makes the chosen edits one after the other. Gives those that a later one has not taken back. The kind `first` goes first, if it can. */
export function edited(
  text: string,
  kinds: Record<string, Edit>,
  chosen: [number, number][],
  letter: string,
  first?: string,
) {
  const made: (Made & { kind: string; place: string[] })[] = [];
  let now = text;
  for (const [index, [kindAt, wordAt]] of chosen.entries()) {
    const words = [...new Set(now.replace(/ id="[^"]*"/g, "").match(WORD))];
    const possible = Object.entries(kinds)
      .map(([kind, edit]) =>
        words.flatMap((word) => {
          const fresh = `w${letter}${index}x0`;
          const result = edit(now, word, fresh);
          return result ? { ...result, kind, place: [word, fresh] } : [];
        }),
      )
      .filter((results) => results.length > 0);
    const wanted = index === 0 ? possible.find(([{ kind }]) => kind === first) : undefined;
    const results = wanted ?? possible[kindAt % possible.length];
    if (!results) break;
    made.push(results[wordAt % results.length]);
    now = made.at(-1).text;
  }
  return { text: now, all: made, standing: made.filter(({ isIn }) => isIn(now) && !isIn(text)) };
}
