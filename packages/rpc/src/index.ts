export { connect, type RpcClient } from "./client";
export type { Codec } from "./schema";
export { type Caller, type Handlers, provide, provideStream, type Route, serve } from "./server";
export type { Host, MessageStream, Transport } from "./transport";
