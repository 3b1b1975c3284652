type Cell = string | number;

/** Prints a markdown table, ready for `docs/performance.md`. */
export function printTable(
  title: string,
  columns: readonly string[],
  rows: readonly (readonly Cell[])[],
): void {
  const line = (cells: readonly Cell[]): string => `| ${cells.map(format).join(" | ")} |`;
  console.log(
    [`### ${title}`, "", line(columns), line(columns.map(() => "---")), ...rows.map(line), ""].join("\n"),
  );
}

export function ratio(ours: number, theirs: number): string {
  const value = ours / theirs;
  return `${value.toFixed(value >= 10 ? 0 : 2)}×`;
}

export function verdict(target: string, isMet: boolean): string {
  return `${target}: ${isMet ? "met" : "MISSED"}`;
}

function format(cell: Cell): string {
  if (typeof cell === "string") return cell;
  return cell.toLocaleString("en-US", { maximumFractionDigits: cell < 100 ? 1 : 0 });
}
