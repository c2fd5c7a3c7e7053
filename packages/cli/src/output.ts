/** Resolves when the output may be reused, which also keeps it from piling up before a slow reader. */
export function print(output: string | Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stdout.write(output, (error) => error || resolve()));
}

export function warn(message: string): void {
  console.error(`Warning: ${message}`);
}

export function tellWait(reason: string): void {
  console.error(`Waiting: ${reason}`);
}
