import { defineJob, inputs, openFileSystem, outputs, types } from "howdah";
import { parseArguments, refuse, wholeNumber } from "../arguments";
import { batchOf, batchSettings, runBatches } from "../copying/batches";
import { isCurrent, preserve, type Terms, transfer } from "../copying/distcp-file";
import { type Copy, planCopies, shareOut } from "../copying/distcp-plan";
import { openWithJobLayout } from "../copying/files";
import { requireSourcesOutside, strays } from "../copying/strays";

const group = "DistCp Counters";

export const copyFiles = defineJob({
  name: "distcp",
  settings: batchSettings,
  input: inputs.numbers(),
  output: outputs.none(),
  key: types.text,
  value: types.text,
  async map(index, _, task) {
    const { copies, terms } = await batchOf<{ copies: Copy[]; terms: Terms }>(task, index);
    const fs = await openWithJobLayout(task.setting);
    for (const copy of copies) {
      let outcome = "Failed";
      try {
        const isSkipped = await isCurrent(fs, copy, terms, task);
        if (!isSkipped) await transfer(fs, copy, terms, task);
        if (!isSkipped || terms.policy === "update") await preserve(fs, copy, terms.preserved);
        outcome = isSkipped ? "Skipped" : "Copied";
      } catch (error) {
        if (!terms.ignoresFailures) throw error;
        console.error(`Cannot copy ${copy.source.path}: ${(error as Error).message}`);
      }
      task.counter(group, `Files ${outcome}`).add(1);
      task.counter(group, `Bytes ${outcome}`).add(copy.source.size);
    }
    fs.close();
  },
});

export default async function distcp(args: string[]): Promise<void> {
  const letters = args.find((word) => /^-p[a-z]*$/.test(word))?.slice(2);
  if (letters && /[^rbugpcaxt]/.test(letters))
    refuse(`-p${letters} may have only the letters r, b, u, g, p, c, a, x and t.`);
  const arities = {
    "-update": 0,
    "-overwrite": 0,
    "-delete": 0,
    "-skipcrccheck": 0,
    "-i": 0,
    "-p": 0,
    "-m": 1,
    "-f": 1,
    "-bandwidth": 1,
  };
  const { options, operands } = parseArguments(
    args.filter((word) => word !== `-p${letters}`),
    arities,
    "any",
  );
  const policy = options["-update"] ? "update" : options["-overwrite"] ? "overwrite" : "keep";
  if (options["-update"] && options["-overwrite"]) refuse("Overwrite and update options are mutually exclusive.");
  if (options["-delete"] && policy === "keep") refuse("-delete is applicable only with -update or -overwrite.");
  const maps = wholeNumber("-m", options["-m"]?.[0] ?? "20", 1);
  const terms: Terms = {
    policy,
    preserved: letters === "" ? "rbugpct" : (letters ?? ""),
    skipsChecksums: options["-skipcrccheck"] !== undefined,
    ignoresFailures: options["-i"] !== undefined,
    bytesPerSecond: options["-bandwidth"] && 2 ** 20 * wholeNumber("-bandwidth", options["-bandwidth"][0], 1),
  };

  const fs = await openFileSystem();
  try {
    const listed = options["-f"]
      ? new TextDecoder().decode(await fs.readFile(options["-f"][0] ?? "")).split(/\r\n?|\n/)
      : [];
    const [patterns, target] = [
      [...listed.map((line) => line.trim()).filter(Boolean), ...operands.slice(0, -1)],
      operands.at(-1),
    ];
    if (!target || patterns.length === 0) refuse("It needs a source and a target.");
    const copies = await planCopies(fs, patterns, target.replace(/(?<=[^/:])\/+$/, ""), policy !== "keep");
    if (options["-delete"]) await requireSourcesOutside(fs, copies);
    const directories = copies.filter(({ source }) => source.isDirectory);
    for (const directory of directories) await fs.mkdir(directory.target);
    const batches = shareOut(
      copies.filter(({ source }) => !source.isDirectory),
      maps,
    );
    const { counters = {} } =
      batches.length > 0
        ? await runBatches(
            copyFiles,
            batches.map((share) => ({ copies: share, terms })),
          )
        : {};
    for await (const path of options["-delete"] ? strays(fs, copies) : []) {
      await fs.remove(path, { recursive: true });
      console.error(`Deleted ${path}`);
    }
    for (const directory of directories.reverse()) await preserve(fs, directory, terms.preserved);
    const failed = (counters as Record<string, Record<string, number>>)[group]?.["Files Failed"];
    if (failed) console.error(`Warning: ${failed} files were not copied. The job's logs name them.`);
  } finally {
    fs.close();
  }
}
