import { mkdirSync, mkdtempSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { Header } from "tar";
import { expect, onTestFinished, test } from "vitest";
import { unpack } from "./archives";

function tarOf(entries) {
  const blocks = entries.map(([path, linkpath]) => {
    const header = new Header({ path, linkpath, type: linkpath ? "SymbolicLink" : "File", size: 0, mode: 0o644 });
    header.encode();
    return header.block;
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

function zipOf(entries) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const [files, listing] = [[], []];
  for (const [path, link = ""] of entries) {
    const [name, content] = [Buffer.from(path), Buffer.from(link)];
    const shared = Buffer.concat([
      Buffer.of(20, 0),
      words(0, 0, crc32(content), content.length, content.length, name.length),
    ]);
    const place = words((link ? 0o120777 : 0o100644) * 2 ** 16, Buffer.concat(files).length);
    listing.push(words(0x02014b50), Buffer.of(20, 3), shared, Buffer.alloc(6), place, name);
    files.push(words(0x04034b50), shared, name, content);
  }
  const [body, directory] = [Buffer.concat(files), Buffer.concat(listing)];
  return Buffer.concat([
    body,
    directory,
    words(0x06054b50, 0, entries.length * 0x10001, directory.length, body.length),
    Buffer.alloc(2),
  ]);
}

test.each([
  ["tar", tarOf],
  ["zip", zipOf],
])("no entry of a %s lands outside its folder", async (kind, pack) => {
  const scratch = mkdtempSync(join(tmpdir(), "howdah-"));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const [archive, outside] = [join(scratch, `archive.${kind}`), join(scratch, "outside")];
  mkdirSync(outside);
  const attempt = (entries, folder) =>
    writeFile(archive, pack(entries)).then(() => unpack(archive, join(scratch, folder)));
  await attempt([["plain"], ["link", "plain"]], "good");
  expect([readdirSync(join(scratch, "good")), readlinkSync(join(scratch, "good/link"))]).toEqual([
    ["link", "plain"],
    "plain",
  ]);
  const escapes = [
    [["../outside/file"]],
    [[join(outside, "file")]],
    [["door", "../outside"], ["door/file"]],
    [["door", outside], ["door/deep/file"]],
    [["file", "../outside/file"], ["file"]],
  ];
  for (const [index, entries] of escapes.entries()) await Promise.allSettled([attempt(entries, `bad-${index}`)]);
  expect(readdirSync(outside)).toEqual([]);
});
