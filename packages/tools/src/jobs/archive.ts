/** Packs many files into a few, which har:// reads as the tree that they were. Each map writes one part. */
import { posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { defineJob, type FileSystem, HowdahError, inputs, openFileSystem, outputs, type Task, types } from "howdah";
import { parseArguments, refuse, wholeNumber } from "../arguments";
import { batchOf, batchSettings, runBatches } from "../copying/batches";
import { below, reporting, walk } from "../copying/files";
import { indexFiles, type Member } from "../copying/har-index";

interface Part {
  path: string;
  replication: number;
  files: { path: string; size: number }[];
}

const usualPartBytes = 2 * 2 ** 30;

export const writeParts = defineJob({
  name: "archive",
  settings: batchSettings,
  input: inputs.numbers(),
  output: outputs.none(),
  key: types.text,
  value: types.text,
  async map(index, _, task) {
    const [{ path, replication, files }, fs] = [await batchOf<Part>(task, index), await openFileSystem()];
    async function* content(): AsyncGenerator<Buffer> {
      for (const file of files) {
        let size = 0;
        for await (const bytes of reporting(task, file.path, fs.createReadStream(file.path))) {
          size += bytes.length;
          yield bytes;
        }
        if (size !== file.size)
          throw new HowdahError("ioFailure", `${file.path} has changed while it was being archived.`);
      }
    }
    await pipeline(content, fs.createWriteStream(path, { overwrite: true, replication })).finally(() => fs.close());
  },
});

/** With the directories that lead to them. */
async function findMembers(fs: FileSystem, parent: string, patterns: string[]): Promise<Member[]> {
  const root = await fs.stat(parent);
  if (!root?.isDirectory) return refuse(`The parent path ${parent} is not a directory.`);
  const members = new Map<string, Member>([["/", { path: "/", status: root, children: [], part: 0, offset: 0 }]]);
  const add = async (path: string, known?: Member["status"]): Promise<Member> => {
    const present = members.get(path);
    if (present) return present;
    (await add(posix.dirname(path))).children.push(posix.basename(path));
    const member = {
      path,
      status: known ?? ((await fs.stat(below(root.path, path.slice(1)))) as Member["status"]),
      children: [],
      part: 0,
      offset: 0,
    };
    members.set(path, member);
    return member;
  };
  for (const pattern of patterns.length > 0 ? patterns : [""]) {
    const matches = await fs.glob(below(root.path, pattern));
    if (matches.length === 0 || pattern.startsWith("/") || pattern.split("/").includes(".."))
      refuse(`There is no ${pattern} in ${parent}. Sources are given relative to it.`);
    for (const top of matches)
      for await (const { status, relative } of walk(fs, top, top.path.slice(root.path.length).replace(/^\//, "")))
        await add(`/${relative}`, status);
  }
  return [...members.values()];
}

export default async function archive(args: string[], setting: Task["setting"]): Promise<void> {
  const { options, operands } = parseArguments(args, { "-archiveName": 1, "-p": 1, "-r": 1 }, "any");
  const [name = "", parent, destination] = [options["-archiveName"]?.[0], options["-p"]?.[0], operands.at(-1)];
  if (!/^[^/]+\.har$/.test(name)) refuse("-archiveName needs a name that ends in .har.");
  if (!parent || !destination) refuse("It needs -p with the parent path, and a destination.");
  const replication = wholeNumber("-r", options["-r"]?.[0] ?? setting("dfs.replication"), 1);
  const partBytes = wholeNumber("har.partfile.size", setting("har.partfile.size") ?? String(usualPartBytes), 1);
  const [fs, target] = [await openFileSystem(), below(destination, name)];
  const draft = below(destination, `_${name}.${Date.now()}`);
  try {
    if (await fs.stat(target)) throw new HowdahError("alreadyExists", `Archive path: ${target} already exists`);
    const members = await findMembers(fs, parent, operands.slice(0, -1));
    const parts: Part[] = [];
    let offset = Number.POSITIVE_INFINITY;
    for (const member of members.filter(({ status }) => !status.isDirectory)) {
      if (offset >= partBytes) {
        parts.push({ path: below(draft, `part-${parts.length}`), replication, files: [] });
        offset = 0;
      }
      Object.assign(member, { part: parts.length - 1, offset });
      parts.at(-1)?.files.push({ path: member.status.path, size: member.status.size });
      offset += member.status.size;
    }
    if (parts.length > 0) await runBatches(writeParts, parts);
    for (const [file, text] of Object.entries({ ...indexFiles(members), _SUCCESS: "" }))
      await fs.writeFile(below(draft, file), text, { replication });
    await fs.rename(draft, target);
  } finally {
    await Promise.allSettled([fs.remove(draft, { recursive: true })]);
    fs.close();
  }
}
