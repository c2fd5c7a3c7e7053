/** Finds the program that a streaming command names, and knows the usual reasons why one will not run. */
import { accessSync, closeSync, constants, existsSync, openSync, readSync, statSync } from "node:fs";
import { basename, delimiter, isAbsolute, resolve } from "node:path";
import { HowdahError, shellWord } from "@howdah/platform";

const maxFirstLineBytes = 512;

/** As in Hadoop, there is no shell: spaces separate words, quotes group them and end them, and nothing escapes. */
export function splitCommand(command: string): string[] {
  return [...command.matchAll(/"([^"]*)"?|'([^']*)'?|[^ "']+/g)].map(
    ([word, double, single]) => double ?? single ?? word,
  );
}

/** Looks in the task's directory, then on the PATH. */
export function findProgram(name: string, directory: string, path: string): string {
  const program = locate(name, [directory, ...path.split(delimiter)], directory);
  if (!program) {
    const cure = isAbsolute(name)
      ? `-files ${shellWord(name)}, and call it ${shellWord(basename(name))}`
      : `-files ${shellWord(name)}`;
    throw new HowdahError(
      "notFound",
      `${name} is neither among the job's files nor a program on this node. To ship it, add ${cure}`,
    );
  }
  if (!isExecutable(program))
    throw new HowdahError(
      "accessDenied",
      `${name} is not executable. Ship it with -files, or run: chmod +x ${shellWord(name)}`,
    );
  checkFirstLine(name, firstLineOf(program), directory, path);
  return program;
}

const isScript = (word: string): boolean => /^[\w./-]+\.(py|sh|rb|pl|[mc]?js|r|awk|php|lua)$/i.test(word);

/** The program and its script, without the rest, which may be a whole program in itself. */
export function shortName(command: string): string {
  const [program = "", ...args] = splitCommand(command);
  return [program, ...args.filter(isScript).slice(-1)].join(" ");
}

/** For a command that has failed: it needs a shell, or a script among its arguments is not there. */
export function failureHint(command: string, directory: string): string {
  const words = splitCommand(command).slice(1);
  const operator = words.find((word) => /^(\||\|\||&&|;|<|>)$/.test(word));
  if (operator)
    return `\nNo shell runs the command, so ${operator} was only an argument. Write: sh -c ${shellWord(command)}`;
  const missing = words.find((word) => isScript(word) && !existsSync(resolve(directory, word)));
  return missing ? `\n${missing} is not among the job's files. To ship it, add -files ${shellWord(missing)}` : "";
}

function checkFirstLine(name: string, line: string, directory: string, path: string): void {
  const refuse = (problem: string): never => {
    throw new HowdahError("invalidArgument", `${name} ${problem}`);
  };
  if (line.startsWith("\uFEFF#!")) refuse("has a byte-order mark before its #!. Save it as UTF-8 without one.");
  const isForShell = !isScript(name) || /\.sh$/i.test(name);
  if (!line.startsWith("#!") && !isForShell)
    refuse("has no #! line. Add one, such as #!/usr/bin/env python3, or name its interpreter in the command.");
  if (!line.startsWith("#!")) return;
  if (line.endsWith("\r")) {
    refuse(
      `has Windows line endings (CRLF), which spoil its #! line. Save it with LF, or run: sed -i 's/\\r$//' ${shellWord(name)}`,
    );
  }
  const [first = "", second] = line.slice(2).trim().split(/\s+/);
  const interpreter = basename(first) === "env" && second && /^[^-=][^=]*$/.test(second) ? second : first;
  if (interpreter === "" || locate(interpreter, path.split(delimiter), directory)) return;
  const cure = /python2?$/.test(interpreter) ? "Try #!/usr/bin/env python3" : "Install it there, or name another";
  throw new HowdahError(
    "notFound",
    `The #! line of ${name} asks for ${interpreter}, which this node does not have. ${cure}.`,
  );
}

function locate(name: string, places: string[], directory: string): string | undefined {
  const candidates = name.includes("/")
    ? [resolve(directory, name)]
    : places.map((place) => resolve(directory, place, name));
  const files = candidates.filter((candidate) => existsSync(candidate) && statSync(candidate).isFile());
  return files.find(isExecutable) ?? files[0];
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function firstLineOf(path: string): string {
  const [descriptor, head] = [openSync(path, "r"), Buffer.alloc(maxFirstLineBytes)];
  try {
    return head.toString("utf8", 0, readSync(descriptor, head)).split("\n")[0] as string;
  } finally {
    closeSync(descriptor);
  }
}
