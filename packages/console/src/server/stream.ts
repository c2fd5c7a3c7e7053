/** Pushes to one page what it watches, as server-sent events: each topic at first, and again whenever it changes. */
import type { ServerResponse } from "node:http";
import { every, HowdahError, isError, messageOf } from "@howdah/platform";
import type { Topics, Update } from "../views";
import * as ofCluster from "./cluster-topics";
import type { Context } from "./context";
import * as ofFiles from "./file-topics";
import { job, jobs, logs } from "./job-topics";
import { Poll } from "./poll";
import { textFields } from "./text-fields";

const topics: {
  [Name in keyof Topics]: (context: Context, query: Parameters<Topics[Name]>[0]) => Promise<ReturnType<Topics[Name]>>;
} = { ...ofCluster, ...ofFiles, job, jobs, logs };

const maxTopics = 8;
const keepAliveMs = 5000;
// The NameNode walks the whole tree for it.
const usageRestMs = 60_000;

export class Stream {
  private readonly polls: Poll<unknown>[];

  /** @param asked Each as NAME?QUERY. */
  constructor(
    context: Context,
    asked: string[],
    private readonly response: ServerResponse,
  ) {
    const { clock } = context.host;
    const questions = asked.slice(0, maxTopics).map((text) => questionOf(context, text));
    response
      .writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" })
      .write("retry: 1000\n\n");
    this.polls = questions.map((ask, index) => {
      let sent = "";
      const poll: Poll<unknown> = new Poll(
        clock,
        ask,
        () => {
          const { value, error } = poll;
          const update: Update =
            error === undefined
              ? { index, value }
              : { index, problem: messageOf(error), isMissing: isError(error, "notFound") };
          const text = JSON.stringify(update);
          // A page that is slow to read gets a later state instead.
          if (text === sent || response.writableNeedDrain) return;
          sent = text;
          response.write(`data: ${text}\n\n`);
        },
        asked[index]?.startsWith("usage?") ? usageRestMs : undefined,
      );
      return poll;
    });
    const stopKeeping = every(clock, keepAliveMs, () => {
      response.write(":\n\n");
      context.visitor?.recheck().catch(() => this.close());
    });
    response.once("close", () => {
      stopKeeping();
      for (const poll of this.polls) poll.stop();
    });
  }

  hurry(): void {
    for (const poll of this.polls) poll.hurry();
  }

  close(): void {
    this.response.destroy();
  }
}

function questionOf(context: Context, text: string): () => Promise<unknown> {
  const [, name = "", query] = /^(\w+)\?(.*)$/s.exec(text) ?? [];
  if (!Object.hasOwn(topics, name)) throw new HowdahError("invalidArgument", `There is no topic ${text}.`);
  const answer = topics[name as keyof Topics] as (context: Context, query: object) => Promise<unknown>;
  const fields = textFields(Object.fromEntries(new URLSearchParams(query)));
  let read: unknown;
  return async () => {
    // A page asks for another preview when the file has changed, so its bytes are read only once.
    if (name !== "preview" || !read) read = await answer(context, fields);
    return read;
  };
}
