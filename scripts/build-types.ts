/** The declarations of the public API, with the workspace's package names turned into relative paths. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";

export function buildTypes(outputDirectory: string): void {
  const emitted = mkdtempSync(join(tmpdir(), "howdah-types-"));
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "packages/api", "--outDir", emitted], {
    stdio: "inherit",
  });

  const fileOf = (module: string): string => (existsSync(join(emitted, `${module}.d.ts`)) ? module : `${module}/index`);
  // A Set's iteration also visits what is added on the way.
  const reached = new Set(["api/src/index", "api/src/testing"]);
  for (const module of reached) {
    const text = readFileSync(join(emitted, `${module}.d.ts`), "utf8").replace(
      /(?<=from ")(\.|@howdah\/)[^"]*/g,
      (specifier) => {
        const [, name, part = ""] = /^@howdah\/([^/]+)\/?(.*)/.exec(specifier) ?? [];
        const target = name ? posix.join(name, "src", part, "index") : fileOf(posix.join(module, "..", specifier));
        reached.add(target);
        return `./${posix.relative(posix.dirname(module), target)}.js`;
      },
    );
    mkdirSync(join(outputDirectory, module, ".."), { recursive: true });
    writeFileSync(join(outputDirectory, `${module}.d.ts`), text);
  }
  rmSync(emitted, { recursive: true });
}
