/** Columns aligned to the left. */
export function formatTable(rows: string[][], gap = "  "): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  const padded = (cell: string, column: number, row: string[]): string =>
    column === row.length - 1 ? cell : cell.padEnd(widths[column] ?? 0);
  return rows.map((row) => `${row.map(padded).join(gap)}\n`).join("");
}
