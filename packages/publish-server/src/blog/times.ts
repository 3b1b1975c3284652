import { wallClock } from "@draftwire/shared/drafts/dates";

/** `2027-03-05 09:00 Europe/Berlin`. */
export function timeIn(zone: string, instant: string): string {
  return `${wallClock(new Date(instant), zone).replace(/:00$/, "")} ${zone}`;
}
