import { randomUUID } from "node:crypto";
import { MARKER } from "@draftwire/shared/drafts/markdown/comments";
import {
  isAllowedAttribute,
  isAllowedElement,
  isEmbedAddress,
} from "@draftwire/shared/drafts/markdown/html/policy";
import sanitizeHtml from "sanitize-html";

/** The HTML with only the allowed elements and attributes, every element closed, and no comment but the markers. */
export function allowListed(html: string): string {
  // The library drops every comment, so markers pass as text that no draft can spell.
  const key = randomUUID();
  const markers: string[] = [];
  const masked = html.replace(/<!--[^<>]*-->/g, (comment) =>
    MARKER.test(comment) ? `${key}"${markers.push(comment) - 1};` : comment,
  );
  const names = new Set(Array.from(html.matchAll(/<([a-z][\w-]*)/gi), ([, name = ""]) => name));
  const allowed = [...names].filter((name) => isAllowedElement(name.toLowerCase()));
  const clean = sanitizeHtml(masked, {
    allowedTags: ["p", "img", ...allowed, ...allowed.map((name) => name.toLowerCase())],
    allowedAttributes: { "*": ["*"] },
    // The library would drop an empty `href` or `title` without a word.
    nonBooleanAttributes: [],
    transformTags: {
      "*": (tagName, attribs) => {
        const kept = Object.entries(attribs).filter(([name, value]) =>
          isAllowedAttribute(tagName.toLowerCase(), name.toLowerCase(), value),
        );
        return { tagName, attribs: Object.fromEntries(kept) };
      },
    },
    exclusiveFilter: ({ tag, attribs }) => tag === "iframe" && !isEmbedAddress(attribs.src),
    // Addresses were judged above, by the same rule as those of markdown's own links.
    allowedSchemesAppliedToAttributes: [],
    allowedSchemes: ["http", "https", "data"],
    selfClosing: [...sanitizeHtml.defaults.selfClosing, "source", "track", "wbr", "col", "param"],
    allowVulnerableTags: true,
    parseStyleAttributes: false,
  });
  // In an attribute the quote was escaped, and the marker stays out.
  return clean
    .replace(
      new RegExp(`${key}("|&quot;)(\\d+);`, "g"),
      (_mask, quote, index) => (quote === '"' && markers[Number(index)]) || "",
    )
    .replaceAll(" />", ">");
}
