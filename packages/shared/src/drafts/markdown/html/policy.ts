import { once } from "es-toolkit";
import { htmlElementAttributes } from "html-element-attributes";
import { mathmlTagNames } from "mathml-tag-names";
import { svgElementAttributes } from "svg-element-attributes";
import { svgTagNames } from "svg-tag-names";

function words(names: string): string[] {
  return names.trim().split(/\s+/);
}

/** They run code, load it, or change how the whole page loads or is read. Only the notices need their names. */
const ACTIVE_ELEMENTS: ReadonlySet<string> = new Set(
  words(`script handler listener object embed applet base meta link import frame frameset portal fencedframe
  plaintext xmp noembed noframes html head body annotation-xml`),
);

/** Left open, they swallow the rest of the site's page. */
export const ENCLOSING_ELEMENTS: readonly string[] = words(
  "iframe style textarea title noscript template select",
);

const HTML_ELEMENTS = words(`
  a abbr acronym address area article aside audio b bdi bdo big blockquote br button canvas caption center
  cite code col colgroup data datalist dd del details dfn dialog div dl dt em fieldset figcaption figure
  font footer form h1 h2 h3 h4 h5 h6 header hgroup hr i img input ins kbd label legend li main map mark
  marquee menu meter nav nobr ol optgroup option output p param picture pre progress q rb rp rt ruby
  s samp search section small source span strike strong sub summary sup table tbody td tfoot th thead
  time tr track tt u ul var video wbr`);

/** MathML's, and what embed codes carry. */
const OTHER_ATTRIBUTES = words(`
  accent accentunder alttext columnalign columnlines columnspacing columnspan depth displaystyle encoding
  fence largeop linebreak linethickness lspace mathbackground mathcolor mathsize mathvariant maxsize minsize
  movablelimits notation rowalign rowlines rowspacing rspace scriptlevel separator stretchy symmetric voffset
  role xmlns xmlns:xlink xlink:href xlink:title xml:lang xml:space allowtransparency mozallowfullscreen
  webkitallowfullscreen controlslist markdown`);

/** In lower case. */
const allowedElements: () => ReadonlySet<string> = once(() => {
  const names = [...HTML_ELEMENTS, ...ENCLOSING_ELEMENTS, ...svgTagNames, ...mathmlTagNames];
  return new Set(names.map((name) => name.toLowerCase()).filter((name) => !ACTIVE_ELEMENTS.has(name)));
});

const standardAttributes: () => ReadonlySet<string> = once(() => {
  const lists = [
    ...Object.values(htmlElementAttributes),
    ...Object.values(svgElementAttributes),
    OTHER_ATTRIBUTES,
  ];
  return new Set(lists.flat().map((name) => name.toLowerCase()));
});

/** Handlers of the browser, and of the frameworks that run attributes: Alpine, Vue, htmx, AngularJS. */
export const HANDLER_NAME: string = String.raw`on[a-z]|srcdoc|[@:][a-z]|(?:data-)?(?:x|v|hx|ng)-(?!height\b)`;
const HANDLER = new RegExp(`^(?:${HANDLER_NAME})`);
const URL_ATTRIBUTE =
  /(?:href|src|srcset|action|url)$|^(?:poster|background|cite|data|ping|longdesc|codebase|to|from|by)$/;
const PHOTO_DATA = /^data:image\/(?:png|apng|gif|jpe?g|webp|avif|bmp)[;,]/;
const MEDIA_DATA = /^data:(?:image|audio|video)\//;

function squeezed(text: string): string {
  return text.replace(/[\s\p{Cc}\uFFFD]+/gu, "").toLowerCase();
}

export function isActiveElement(name: string): boolean {
  return ACTIVE_ELEMENTS.has(name);
}

/** Custom elements, whose names have a hyphen, do nothing unless the site defines them. */
export function isAllowedElement(name: string): boolean {
  return allowedElements().has(name) || (/^[a-z][a-z\d]*-[a-z\d-]*$/.test(name) && !isActiveElement(name));
}

/** Of HTML itself: `<path>` and `<text>` in a sentence are placeholders, not SVG. */
export function isKnownElement(name: string): boolean {
  return (
    [HTML_ELEMENTS, ENCLOSING_ELEMENTS, ["svg", "math"]].some((names) => names.includes(name)) ||
    isActiveElement(name)
  );
}

/** `<Card>` is one, though MathML has an element of that name. A browser reads `<Image>` as `<img>`. */
export function isComponent(typedName: string): boolean {
  const name = typedName.toLowerCase();
  if (!isAllowedElement(name)) return !isActiveElement(name);
  return /^[A-Z][a-z]+$/.test(typedName) && name !== "image" && !isKnownElement(name);
}

/** An SVG in a `data:` URL runs no script as an image, but does when it is opened. */
export function isScriptUrl(url: string, isImage: boolean): boolean {
  if (/^https?:/.test(url)) return false;
  const address = squeezed(url);
  if (address.startsWith("data:")) return !(isImage ? MEDIA_DATA : PHOTO_DATA).test(address);
  return /^(?:java|vb|live)script:/.test(address);
}

export function hasScriptInStyle(css: string): boolean {
  return /(?:java|vb)script:|[:;]expression\(|-moz-binding:/.test(squeezed(css));
}

/** What to call the attribute in a notice, if it could run a script. */
export function scriptInAttribute(element: string, name: string, value: string): string | undefined {
  if (HANDLER.test(name)) return name.slice(0, 30);
  // An SVG animation can set a link's address to anything.
  if (name === "attributename" && /href|src|^on/.test(squeezed(value))) return "animated link";
  if (name === "style") return hasScriptInStyle(value) ? "script in a style" : undefined;
  const isImage = /^(?:img|image|source|video|audio)$/.test(element);
  return URL_ATTRIBUTE.test(name) && isScriptUrl(value, isImage) ? "script URL" : undefined;
}

/** The standards' attributes, `data-` and `aria-`; on a custom element, any plain word. */
export function isAllowedAttribute(element: string, name: string, value: string): boolean {
  const isListed =
    standardAttributes().has(name) ||
    (element.includes("-") ? /^[a-z][\w-]*$/ : /^(?:data|aria)-[\w-]+$/).test(name);
  return isListed && !scriptInAttribute(element, name, value);
}

export function isEmbedAddress(src: string | undefined): boolean {
  return /^(?:https:)?\/\//i.test(src?.trim() ?? "");
}
