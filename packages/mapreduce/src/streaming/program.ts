/** A streaming job is a program whose stages are commands. Its keys and values stay bytes throughout. */
import { type Configuration, settings } from "@howdah/config";
import { maxRecordBytes } from "../input/piece-reader";
import { Bytes, type Emit, type Mapper, outputs, type Reducer, type Task, types, type Values } from "../job";
import { type Engine, identityReducer, type Program } from "../program";
import { aggregate } from "./aggregate";
import { commandEnvironment } from "./environment";
import { lineCutter, type Pair, streamingInput } from "./formats";
import { keyFieldOrder, keyFieldPartitioner } from "./key-fields";
import type { StreamingOptions } from "./options";
import { Pipe, type PipeOptions } from "./pipe";

const outputsByFormat = {
  TextOutputFormat: outputs.text(),
  SequenceFileOutputFormat: outputs.sequenceFile(),
  NullOutputFormat: outputs.none(),
};

export function streamingProgram(options: StreamingOptions, config: Configuration): Program {
  const [mapSeparator, reduceSeparator] = [
    config.get(settings.mapOutputSeparator),
    config.get(settings.reduceOutputSeparator),
  ];
  const [mapFields, reduceFields] = [config.get(settings.mapKeyFields), config.get(settings.reduceKeyFields)];
  const cutters = {
    mapper: lineCutter(mapSeparator, mapFields),
    // What a combiner writes is sorted again, so its keys must be as long as the mapper's.
    combiner: lineCutter(reduceSeparator, mapSeparator === reduceSeparator ? mapFields : reduceFields),
    reducer: lineCutter(reduceSeparator, reduceFields),
  };
  const emitter = (role: PipeOptions["role"], emit: Emit) => (line: Bytes) => {
    const { key, value } = cutters[role](line);
    emit(key, value);
  };
  const start = (role: PipeOptions["role"], command: string, emit: Emit, task: Task<unknown>, engine: Engine): Pipe =>
    new Pipe({
      role,
      command,
      task,
      engine,
      onLine: emitter(role, emit),
      environment: commandEnvironment(config, engine, options.environment),
      maxLineBytes: maxRecordBytes(config),
      failsOnExitCode: config.get(settings.failsOnExitCode),
    });

  const mapper = (emit: Emit, task: Task<unknown>, engine: Engine): Mapper<Pair> => {
    const emitLine = emitter("mapper", emit);
    if (!options.mapper) return { map: ({ key, value }) => (key ? emit(key, value) : emitLine(value)) };
    const pipe = start("mapper", options.mapper, emit, task, engine);
    const separator = Bytes.from(config.get(settings.mapInputSeparator));
    return { map: ({ key, value }) => pipe.write(key, separator, value), finish: () => pipe.finish() };
  };
  const reducing = (role: "combiner" | "reducer"): Program["reducer"] | undefined => {
    const command = options[role];
    if (options.reducer === "aggregate") return (emit) => aggregate(emit, { isFinal: role === "reducer" });
    const separator = Bytes.from(config.get(settings.reduceInputSeparator));
    return command
      ? (emit, task, engine) => pipeReducer(() => start(role, command, emit, task, engine), separator)
      : undefined;
  };

  const byFields =
    options.partitioner === "KeyFieldBasedPartitioner" && keyFieldPartitioner(config, config.get(settings.reduces));
  return {
    sources: [{ name: "input", input: streamingInput(options.inputFormat, config), mapper }],
    output: outputsByFormat[options.outputFormat],
    isLazy: options.isLazy,
    isStreaming: true,
    key: types.bytes,
    value: types.bytes,
    partitioner: byFields ? () => (key) => byFields(key as Bytes) : undefined,
    order: config.get(settings.keyComparator) ? keyFieldOrder(config) : undefined,
    combiner: reducing("combiner"),
    reducer: reducing("reducer") ?? identityReducer,
  };
}

/** Hadoop throws away what a reducer without input writes, so the command starts only with the first key. */
function pipeReducer(start: () => Pipe, separator: Bytes): Reducer<Bytes, Bytes> {
  let pipe: Pipe | undefined;
  const feedSome = (values: Values<Bytes, Bytes>): Promise<void> | undefined => {
    pipe ??= start();
    for (const value of values) {
      const full = pipe.write(values.key, separator, value);
      if (full) return full;
    }
    return undefined;
  };
  const feedRest = async (first: Promise<void>, values: Values<Bytes, Bytes>): Promise<void> => {
    for (let full: Promise<void> | undefined = first; full; full = feedSome(values)) await full;
  };
  return {
    reduce(_, values) {
      const full = feedSome(values);
      return full && feedRest(full, values);
    },
    finish: () => pipe?.finish(),
  };
}
