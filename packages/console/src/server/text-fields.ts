/** Fields that a request leaves out, or that are no text, read as empty. */
export function textFields<T extends object>(given: unknown): T {
  const fields: Record<string, unknown> = Object(given);
  return new Proxy({} as T, { get: (_, name: string) => (typeof fields[name] === "string" ? fields[name] : "") });
}
