/** Tables and reports, as Hadoop's `yarn` and `mapred` lay them out. */

/** A row in one of Hadoop's tables. A name cannot break it, whatever it holds. */
export function paddedRow(widths: number[], cells: unknown[]): string {
  return cells.map((cell, column) => oneLine(String(cell)).padStart(widths[column] ?? 0)).join("\t");
}

export function formatFields(title: string, fields: Record<string, unknown>): string {
  return [title, ...Object.entries(fields).map(([name, value]) => `\t${name} : ${value}`)].join("\n");
}

export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
