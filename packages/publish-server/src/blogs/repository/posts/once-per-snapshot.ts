import { once } from "es-toolkit";
import type { Snapshot } from "./snapshot.ts";

/** Remembers what was worked out from a snapshot, for as long as that is in use. */
export function oncePerSnapshot<Value>(
  compute: (snapshot: Snapshot) => Value,
): (snapshot: Snapshot) => Value {
  const values: WeakMap<Snapshot, () => Value> = new WeakMap();
  return (snapshot) => {
    const value = values.get(snapshot) ?? once(() => compute(snapshot));
    values.set(snapshot, value);
    return value();
  };
}
