import { distance } from "fastest-levenshtein";

const LONGEST_COMPARED = 300;

/** The candidate that `typed` was most likely meant to be, if any is close. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  const wanted = typed.slice(0, LONGEST_COMPARED).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(wanted.length / 3)) + 1;
  for (const candidate of candidates) {
    const lower = candidate.toLowerCase();
    // A name given without its folder, remote, extension or last number is nearer than any typo.
    const isPart = lower.endsWith(`/${wanted}`) || lower.startsWith(`${wanted}.`);
    if (!isPart && Math.abs(lower.length - wanted.length) >= bestDistance) continue;
    const candidateDistance = isPart ? 0.5 : distance(wanted, lower);
    if (candidateDistance < bestDistance) [best, bestDistance] = [candidate, candidateDistance];
  }
  return best;
}

/** A sentence to append to an error, with its leading space; empty when nothing is close. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const match = nearest(typed, candidates);
  return match === undefined ? "" : ` Did you mean "${match}"?`;
}

/** Whether at most `slips` slips of the fingers make `typed` of `meant`. Two letters swapped are one, and the first letter stays. */
export function isMistyped(typed: string, meant: string, slips: number = 1): boolean {
  if (typed[0] !== meant[0] || Math.abs(typed.length - meant.length) > slips) return false;
  const sorted = (word: string): string => [...word].sort().join("");
  return distance(typed, meant) <= (sorted(typed) === sorted(meant) ? slips + 1 : slips);
}
