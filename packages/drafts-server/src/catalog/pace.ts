import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 5;
/** Reading the clock costs as much as visiting an unchanged draft. */
const ITEMS_BETWEEN_LOOKS = 8;

/** Runs synchronous file work, which is the fast kind, in slices, so that other calls are served meanwhile. */
export async function forEachPaced<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let deadline = performance.now() + SLICE_MS;
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % ITEMS_BETWEEN_LOOKS > 0 || performance.now() < deadline) continue;
    await nextTurn();
    deadline = performance.now() + SLICE_MS;
  }
}
