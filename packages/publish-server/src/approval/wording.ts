import { wallClock } from "@draftwire/shared/drafts/dates";
import { attempt } from "es-toolkit";

/** `Friday 5 March 2027 at 09:00 (Berlin time)`. */
export function spokenTime(zone: string, instant: string): string {
  const clock = wallClock(new Date(instant), zone);
  const day = new Date(clock.slice(0, 10)).toLocaleDateString("en-GB", {
    dateStyle: "full",
    timeZone: "UTC",
  });
  const place = zone.replace(/^(?!Etc\/).*\/(.+)/, "$1 time").replaceAll("_", " ");
  return `${day.replace(",", "")} at ${clock.slice(11, 16)} (${place})`;
}

/** As a browser's address bar shows it. */
export function readableUrl(url: string): string {
  return attempt(() => url.replace(/(?:%[89a-f][\da-f])+/gi, decodeURIComponent))[1] ?? url;
}
