import { isBuiltin } from "node:module";
import { resolve } from "node:path";
import { HowdahError } from "@howdah/platform";
import type { BuildFailure, Plugin } from "esbuild";

// A container runs many tasks, and what one leaves in a top-level variable must not reach the next. So all of the
// bundle is the body of one function, which is why it can have no import or export statement of its own.
const opening = `const require = (await import("node:module")).createRequire(import.meta.url);
export default async function evaluate(handOver) {`;

/**
 * Makes one JavaScript module of a job's file and all that it imports, except for "howdah" itself: that stays the
 * copy in the process which loads the bundle, where `provideApi` has put it.
 */
export async function bundleJob(file: string, apiNames: string[], { sourceMap = true } = {}): Promise<Buffer> {
  const { build } = await import("esbuild");
  const provided: Plugin = {
    name: "howdah",
    setup(bundler) {
      bundler.onResolve({ filter: /^howdah$/ }, ({ path }) => ({ path, namespace: "api" }));
      bundler.onLoad({ filter: /./, namespace: "api" }, () => ({
        contents: `export const { ${apiNames.join(", ")} } = globalThis[Symbol.for("howdah")];`,
      }));
      bundler.onResolve({ filter: /^[a-z_]/ }, ({ path, kind }) =>
        kind === "import-statement" && isBuiltin(path) ? { path, namespace: "builtin" } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
        contents: `module.exports = require(${JSON.stringify(path)});`,
      }));
    },
  };
  try {
    const { outputFiles } = await build({
      stdin: { contents: `import * as all from ${JSON.stringify(resolve(file))}; handOver(all);`, resolveDir: "/" },
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      target: "node20",
      // Stack traces then name the user's own files and lines.
      outfile: "/job.mjs",
      sourcemap: sourceMap && "inline",
      sourceRoot: "file:///",
      sourcesContent: false,
      banner: { js: opening },
      footer: { js: "}" },
      plugins: [provided],
      logLevel: "silent",
    });
    return Buffer.concat(outputFiles.map(({ contents }) => contents));
  } catch (cause) {
    const problems = (cause as BuildFailure).errors?.map(({ text, location }) =>
      location ? `${location.file}:${location.line}:${location.column + 1}: ${text}` : text,
    );
    throw problems
      ? new HowdahError("invalidArgument", `Cannot build ${file}:\n${problems.join("\n")}`, { cause })
      : cause;
  }
}
