import { HowdahError, type Role, roles } from "@howdah/platform";
import { describeGateway, saveGatewaySettings } from "../gateway-client";
import { outputOf, runProgram } from "../programs";
import type { Arena, Member } from "./arena";

/** The parts of `docker inspect` that matter here. */
interface Container {
  Name: string;
  Image: string;
  Config: { Hostname: string; Labels: Record<string, string> };
  State: { Status: string; Health?: { Status: string } };
  NetworkSettings: {
    Networks: Record<string, unknown>;
    Ports: Record<string, { HostPort: string }[] | null | undefined>;
  };
}

const docker = (...args: string[]): Promise<string> =>
  outputOf(runProgram(["docker", ...args], { isShielded: true }), `docker ${args[0]}`);
const inspect = async (...names: string[]): Promise<Container[]> => JSON.parse(await docker("inspect", ...names));
const serviceOf = ({ Config }: Container): string => Config.Labels["com.docker.compose.service"] ?? "";

export async function composeArena(project: string): Promise<Arena> {
  const ids = await docker("ps", "--all", "--quiet", "--filter", `label=com.docker.compose.project=${project}`);
  const containers = ids.trim() ? await inspect(...ids.trim().split("\n")) : [];
  const [published] = containers.find((one) => serviceOf(one) === "gateway")?.NetworkSettings.Ports["8020/tcp"] ?? [];
  if (!published) {
    throw new HowdahError(
      "notFound",
      `The compose project ${project} has no gateway that runs. First: docker compose up --wait`,
    );
  }
  const gateway = { host: "127.0.0.1", port: Number(published.HostPort) };
  const containerOf = new Map<Member, Container>();
  for (const container of containers.toSorted((a, b) => a.Name.localeCompare(b.Name))) {
    const [name, own] = [container.Name.slice(1), rolesOf(serviceOf(container))];
    const workerNames = own.includes("datanode") ? [name, container.Config.Hostname] : [];
    if (own.length > 0) containerOf.set({ name, roles: own, workerNames }, container);
  }
  const members = [...containerOf.keys()];
  const find = (member: Member): Container => containerOf.get(member) as Container;
  const command =
    (verb: string) =>
    async ({ name }: Member): Promise<void> =>
      void (await docker(verb, name));

  return {
    confDirectory: await saveGatewaySettings(gateway),
    members,
    kill: command("kill"),
    pause: command("pause"),
    resume: command("unpause"),
    restart: command("restart"),
    async disconnect(member) {
      const [network = ""] = Object.keys(find(member).NetworkSettings.Networks);
      await docker("network", "disconnect", network, member.name);
      return async () =>
        void (await docker("network", "connect", "--alias", serviceOf(find(member)), network, member.name));
    },
    async isUp({ name }) {
      const [{ State }] = (await inspect(name)) as [Container];
      return State.Status === "running" && State.Health?.Status === "healthy";
    },
    async activeMasters() {
      const { NameNode, ResourceManager } = (await describeGateway(gateway)).activeHosts;
      return members.filter((member) => [NameNode, ResourceManager].includes(find(member).Config.Hostname));
    },
    onDisks(member, uuid, script) {
      // Which directory of the shared volume a worker has taken shows only in what is stored there.
      const choice = `set -- $(grep -l "$1" /data/*/*/current/VERSION | sed -E 's,(\\.failed)?/current/VERSION,,')`;
      const options = ["--rm", "--no-healthcheck", "--network", "none", "--volumes-from", member.name];
      return docker("run", ...options, find(member).Image, "sh", "-ec", `${choice}\n${script}`, "sh", uuid);
    },
  };
}

function rolesOf(service: string): Role[] {
  return service === "worker"
    ? ["datanode", "nodemanager"]
    : roles.filter((role) => role === service.replace(/-\d+$/, ""));
}
