import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 5;

/** Runs synchronous file work, which is the fast kind, in slices, so that other calls are served meanwhile. */
export async function forEachPaced<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let deadline = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < deadline) continue;
    await nextTurn();
    deadline = performance.now() + SLICE_MS;
  }
}
