/**
 * Clients outside the cluster's network can reach neither its masters nor the workers that those name. The gateway
 * stands in for all of them on one port. It keeps nothing, so when it dies its clients only have to dial again.
 */

import { type Configuration, defaultFileSystem, resourceManagerAddresses, rpcOptions, settings } from "@howdah/config";
import { allFinished, type Daemon, formatAddress, type Listener, messageOf } from "@howdah/platform";
import {
  type Caller,
  connect,
  endpointsOf,
  type Host,
  type MessageStream,
  type NameNodeServices,
  type OtherProtocols,
  provide,
  provideStream,
  relayMark,
  serve,
} from "@howdah/rpc";
import { Gateway } from "@howdah/rpc/generated/gateway";
import { JobHistory } from "@howdah/rpc/generated/mapreduce";
import { NameNode } from "@howdah/rpc/generated/namenode";
import { NameNodeAdmin } from "@howdah/rpc/generated/namenode-admin";
import { ResourceManager } from "@howdah/rpc/generated/resourcemanager";
import { CallBatch, Multiplexer, type Warnings } from "@howdah/rpc/generated/rpc";
import { Credentials, Policy } from "@howdah/rpc/generated/security";
import { actingFor } from "@howdah/security";
import { DataNodePorts } from "./datanode-ports";
import { Forwarder, type Masters } from "./forwarder";
import { Relay } from "./relay";
import { remoteNameNode } from "./remote-namenode";
import { Workers } from "./workers";

const clientSettingNames =
  /^(dfs\.(replication|block\.?size|client\.(?!failover))|fs\.permissions\.|yarn\.app\.|yarn\.nodemanager\.remote-|mapred(uce)?\.(?!jobhistory\.(address|bind-host|webapp)))/i;

export async function startGateway(
  host: Host,
  config: Configuration,
  otherProtocols?: (services: NameNodeServices) => OtherProtocols,
): Promise<Daemon> {
  const masters = {
    nameNode: { role: "NameNode", address: defaultFileSystem(config).addresses },
    resourceManager: {
      role: "ResourceManager",
      address: resourceManagerAddresses(config, settings.resourceManagerAddress),
    },
    history: { role: "history server", address: [config.get(settings.historyAddress)] },
  };
  const toNameNode = new Forwarder(host, masters.nameNode, [
    NameNode,
    NameNodeAdmin,
    Credentials,
    { getGroups: Policy.getGroups },
  ]);
  const forwarders = [
    toNameNode,
    new Forwarder(host, masters.resourceManager, [ResourceManager]),
    new Forwarder(host, masters.history, [JobHistory]),
  ];
  const workers = new Workers(host, masters, rpcOptions(config, host.userName));
  const relay = new Relay(host, workers);
  const dataNodes = new DataNodePorts(host, config, () => workers.liveDataNodes());

  const forClients = config.expandedProperties.filter(({ name }) => clientSettingNames.test(name));
  const endpoints = endpointsOf(host, "a gateway", [
    ...provide(
      { describe: Gateway.describe },
      {
        describe: () => ({
          clientSettings: Object.fromEntries(forClients.map(({ name, value }) => [name, value])),
          activeHosts: Object.fromEntries(
            forwarders.flatMap(({ role, active }) => (active ? [[role, active.host]] : [])),
          ),
        }),
      },
    ),
    ...provideStream(Gateway.relay, (stream, identity) => void relay.messages(stream, identity)),
    ...provide(
      { refreshPolicy: Policy.refreshPolicy },
      { refreshPolicy: (_, caller) => refreshAll(host, config, Object.values(masters), caller) },
    ),
    ...forwarders.flatMap((forwarder) => forwarder.plainRoutes),
  ]);
  const answerHere = endpoints.streams.get(Multiplexer.exchange.path) as (stream: MessageStream) => void;
  // A client's stream is for one service, so its first call tells where all of them go.
  const route = async (client: MessageStream): Promise<void> => {
    const first = await client.receive();
    const method = CallBatch.decode(first).calls[0]?.method ?? "";
    const forwarder = forwarders.find(({ paths }) => paths.includes(method));
    if (forwarder) await forwarder.serve(startingWith(first, client));
    else answerHere(startingWith(first, client));
  };
  endpoints.streams.set(Multiplexer.exchange.path, (client) => void route(client).catch(() => client.close()));
  endpoints.others = new Map(otherProtocols?.(remoteNameNode(toNameNode, dataNodes)));
  endpoints.others.set(relayMark, (stream) => void relay.bytes(stream));

  const bindHost = config.get(settings.gatewayBindHost);
  const listeners: Listener[] = [];
  for (const port of config.get(settings.gatewayPorts)) {
    listeners.push(await host.transport.listen({ host: bindHost, port }, endpoints));
  }
  for (const port of dataNodes.ports) {
    const role = "a gateway, and stands in for a DataNode";
    listeners.push(await serve(host, role, { host: bindHost, port }, [], dataNodes.protocolsOf(port)));
  }
  host.log.info(`The gateway listens on ${listeners.map(({ address }) => formatAddress(address)).join(", ")}`);
  return {
    ready: Promise.resolve(),
    async stop() {
      for (const part of [...forwarders, workers]) part.close();
      await allFinished(listeners.map((listener) => listener.close()));
    },
  };
}

/** Its clients cannot name a master, so all of them refresh. */
async function refreshAll(
  host: Host,
  config: Configuration,
  masters: Masters[],
  { user, identity }: Caller,
): Promise<Warnings> {
  const peers = masters.flatMap(({ role, address: all }) => all.map((address) => ({ role, address })));
  const refreshing = peers.map((peer) => {
    const master = connect(identity ? actingFor(host, identity) : host, Policy, peer, {
      ...rpcOptions(config, user),
      patienceMs: 0,
    });
    return master.refreshPolicy({}).finally(() => master.close());
  });
  await Promise.any(refreshing).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
  const outcomes = await Promise.allSettled(refreshing);
  const warnings = outcomes.flatMap((each) =>
    each.status === "fulfilled" ? each.value.warnings : messageOf(each.reason),
  );
  return { warnings: [...new Set(warnings)] };
}

function startingWith(first: Buffer, stream: MessageStream): MessageStream {
  const unread = [first];
  return { ...stream, receive: async () => unread.pop() ?? stream.receive() };
}
