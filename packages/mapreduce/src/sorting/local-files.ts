/** A task's own files are read and written synchronously: `emit` cannot wait, and the process has nothing else to do. */
import { readSync, writeSync } from "node:fs";
import { HowdahError } from "@howdah/platform";

export function writeFully(descriptor: number, bytes: Uint8Array, position: number): void {
  // On a full disk, a write may come up short without an error.
  for (let done = 0; done < bytes.length; )
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}

export function readFully(descriptor: number, target: Uint8Array, position: number): void {
  if (readSync(descriptor, target, 0, target.length, position) < target.length) {
    throw new HowdahError("corrupt", "a file of records ends early");
  }
}
