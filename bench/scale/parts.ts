import { measureChurn } from "./churn";
import { measureFiles, passRuntimeLimits } from "./files";
import { measureManyMaps, measureTerasorts } from "./jobs";
import { measureNodes } from "./nodes";
import { measureSoak } from "./soak";

export const scaleParts = {
  files: (isQuick: boolean) => measureFiles(isQuick ? 2e6 : 10e6),
  limits: passRuntimeLimits,
  nodes: measureNodes,
  terasort: measureTerasorts,
  maps: measureManyMaps,
  churn: (isQuick: boolean) => (isQuick ? measureChurn(200e3, 20e3) : measureChurn(8e6, 100e3)),
  soak: (isQuick: boolean) => measureSoak(isQuick ? 3 : 45),
};
