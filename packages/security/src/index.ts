export { passFor } from "./applications";
export { BlockTokenChecker, BlockTokenSigner } from "./block-tokens";
export { actingFor, type DaemonGate, gateOf, type Visitor } from "./daemon-gate";
export { People } from "./people";
export { connectToRegistrar, isRegistrar } from "./registrar";
export { isDaemonRole, isUserName, ruleFor } from "./rules";
export { ShuffleKeys, signSegmentRequest } from "./shuffle-keys";
export { openSigned, RollingKeys } from "./signing";
export {
  describeToken,
  digestOfToken,
  formatToken,
  formatTokenFile,
  parseTokenFile,
  tokenFileSecrets,
} from "./token-formats";
