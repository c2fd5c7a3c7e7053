/** Runs the simulator from a bundle. Under tsx, every function is wrapped and a seed takes twice as long. */
import { spawnSync } from "node:child_process";
import { buildSync } from "esbuild";

const outfile = "node_modules/.cache/simulator.mjs";
buildSync({
  entryPoints: ["packages/simulator/src/main.ts"],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  external: ["@node-rs/crc32", "esbuild", "level", "snappy"],
  sourcemap: true,
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});
// A trial makes little but garbage, and a larger young generation collects it less often.
process.exitCode =
  spawnSync(process.execPath, ["--max-semi-space-size=64", outfile, ...process.argv.slice(2)], { stdio: "inherit" })
    .status ?? 1;
