import { createHash } from "node:crypto";
import { compact } from "es-toolkit";
import { PAGE_SCRIPT } from "./document.ts";
import type { ImageSources } from "./preview.ts";
import { PAGE_STYLE } from "./styles.ts";

type Headers = Readonly<Record<string, string>>;

function hashOf(inline: string): string {
  return `'sha256-${createHash("sha256").update(inline).digest("base64")}'`;
}

function policy(...directives: string[]): Headers {
  return { "content-security-policy": ["default-src 'none'", "base-uri 'none'", ...directives].join("; ") };
}

/** Every response starts with these. */
export const COMMON_HEADERS: Headers = {
  ...policy("frame-ancestors 'none'"),
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-dns-prefetch-control": "off",
};

export const MEDIA_HEADERS: Headers = policy("sandbox", "style-src 'unsafe-inline'", "img-src data:");

export function pageHeaders(previewBase?: string, blogOrigin?: string): Headers {
  return {
    ...policy(
      `style-src ${hashOf(PAGE_STYLE)}`,
      `script-src ${hashOf(PAGE_SCRIPT)}`,
      "connect-src 'self'",
      compact(["img-src data:", previewBase, blogOrigin]).join(" "),
      `frame-src ${previewBase ?? "'none'"}`,
      "form-action 'self'",
      "frame-ancestors 'none'",
    ),
    "x-frame-options": "DENY",
    // Under `no-referrer` a browser would post the form with `Origin: null`, as a sandboxed page does.
    "referrer-policy": "same-origin",
  };
}

export function previewHeaders(base: string, sources: ImageSources): Headers {
  return policy(
    "sandbox",
    "style-src 'unsafe-inline'",
    `img-src ${base} data:${sources === "remote" ? " https:" : ""}`,
    `media-src ${base}`,
    "form-action 'none'",
    `frame-ancestors ${new URL(base).origin}`,
  );
}
