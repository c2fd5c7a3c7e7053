/** Reads a record in the fixed-width layout of the NCDC's surface data. Undefined if it cannot be trusted. */
export function parseReading(line: string): { station: string; year: number; temperature: number } | undefined {
  const [temperature, quality] = [line.slice(87, 92), line.slice(92, 93)];
  if (temperature === "+9999" || !/^[01459]$/.test(quality)) return undefined;
  return { station: line.slice(4, 10), year: Number(line.slice(15, 19)), temperature: Number(temperature) };
}
