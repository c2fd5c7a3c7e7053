/** `yarn node`. */
import { formatAddress, HowdahError } from "@howdah/platform";
import type { NodeState } from "@howdah/rpc/generated/resourcemanager";
import type { Resources } from "@howdah/rpc/generated/yarn";
import { describeResources } from "@howdah/yarn-client";
import { parseOptions, soleOperand, toolOf } from "../admin/tool";
import { splitList } from "../generic-options";
import { findName, UsageError } from "../usage";
import { connectToYarn } from "./connection";
import { formatFields, oneLine, paddedRow } from "./layout";

const states = ["NEW", "RUNNING", "UNHEALTHY", "DECOMMISSIONED", "LOST", "REBOOTED", "DECOMMISSIONING", "SHUTDOWN"];
const widths = [16, 15, 17, 28];

const idOf = ({ info }: NodeState): string => `${info.name}:${info.address.port}`;
const inBrackets = ({ memoryMb, vcores }: Resources): string => `<memory:${memoryMb}, vCores:${vcores}>`;

export const yarnNode = toolOf(
  {
    "-list": {
      operands: "[-all] [-states STATE,...] [-showDetails]",
      about: "List the NodeManagers. Without states, those that are running.",
      async run(yarn, args) {
        const { flags, values } = parseOptions(args, { flags: ["-all", "-showDetails"], valued: ["-states"] });
        const wanted = splitList(values["-states"] ?? "RUNNING").map((word) => {
          const state = findName(states, word);
          if (!state) throw new UsageError(`${word} is none of ${states.join(", ")}`);
          return state;
        });
        const nodes = (await yarn.describeCluster({})).nodes.filter(
          ({ condition }) => flags.has("-all") || wanted.includes(condition),
        );
        console.log(`Total Nodes:${nodes.length}`);
        console.log(paddedRow(widths, ["Node-Id", "Node-State", "Node-Http-Address", "Number-of-Running-Containers"]));
        for (const node of nodes.sort((a, b) => idOf(a).localeCompare(idOf(b), "en", { numeric: true }))) {
          console.log(paddedRow(widths, [idOf(node), node.condition, "N/A", node.containers]));
          const details = {
            "Configured Resources": inBrackets(node.info.capacity),
            "Allocated Resources": inBrackets(node.used),
          };
          if (flags.has("-showDetails")) console.log(formatFields("Detailed Node Information :", details));
        }
      },
    },
    "-status": {
      operands: "NODE",
      about: "Show one, by its id or its name.",
      async run(yarn, args) {
        const id = soleOperand(args, "-status needs a node's id");
        const { nodes } = await yarn.describeCluster({});
        const node = nodes.find((each) =>
          findName([idOf(each), each.info.name, formatAddress(each.info.address)], id.trim()),
        );
        if (!node) throw new HowdahError("notFound", `Could not find the node report for node id : ${id}`);
        const { info, used, reservation } = node;
        const fields = {
          "Node-Id": idOf(node),
          Rack: info.rack,
          "Node-State": node.condition,
          "Node-Http-Address": "N/A",
          "Last-Health-Update": new Date(node.lastHeardMs).toISOString(),
          "Health-Report": oneLine(node.problem),
          Containers: node.containers,
          "Memory-Used": `${used.memoryMb}MB`,
          "Memory-Capacity": `${info.capacity.memoryMb}MB`,
          "CPU-Used": `${used.vcores} vcores`,
          "CPU-Capacity": `${info.capacity.vcores} vcores`,
          ...(reservation && {
            Reserved: `${describeResources(reservation.resources)} for ${reservation.applicationId}`,
          }),
        };
        console.log(formatFields("Node Report : ", fields));
      },
    },
  },
  connectToYarn,
);
