export { dataNodeProtocol } from "./datanode-protocol";
export { refuseIpc, serveIpc } from "./ipc/connection";
export type { Protocol } from "./ipc/protocol";
export { nameNodeProtocol } from "./namenode/protocol";
