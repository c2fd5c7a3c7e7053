/** A deployment's certificates. The authority's key lives on the NameNodes' hosts, and is never saved on this machine. */
import { allFinished, HowdahError, shellWord } from "@howdah/platform";
import { Authority, parseCertificateFile } from "@howdah/security/issuing";
import { certificateFiles } from "@howdah/security/node";
import { issueForMachine, renewalMs } from "../security/keyring";
import type { RemoteHost } from "./remote-host";

interface Holdings {
  host: RemoteHost;
  authority: string;
  authorityKey: string;
  own: ReturnType<typeof parseCertificateFile> | undefined;
}

/**
 * Gives new ones to the hosts that need them, or to all. Daemons that run take them up by themselves.
 * @param hosts Those that are leaving too, since one of them may be the last with the key.
 */
export async function certifyHosts(hosts: RemoteHost[], { areAllDue = false } = {}): Promise<RemoteHost[]> {
  const all = await Promise.all(hosts.map(holdingsOf));
  const keeper = all.find(({ authority, authorityKey }) => authority && authorityKey);
  const stranded = all.find(({ authority }) => authority);
  if (stranded && !keeper) {
    const cure = `Put a copy on a NameNode's host or, to begin anew with every user's credential void, run \`down\` and remove that directory on each host`;
    throw new HowdahError(
      "notFound",
      `No host has ${stranded.host.path("security", certificateFiles.authorityKey)}. ${cure}.`,
    );
  }
  const authority = keeper ? new Authority(keeper.authority, keeper.authorityKey) : await Authority.create();
  const isNameNode = ({ host }: Holdings): boolean => host.member.roles.includes("namenode");
  const superUser = keeper?.own?.user ?? all.find(isNameNode)?.host.facts.user ?? "";
  const listed = all.filter(({ host }) => host.inventory.hosts.some(({ name }) => name === host.name));

  const send = (host: RemoteHost, files: Record<string, string>): Promise<void> =>
    host.write(
      Object.entries(files).map(([name, content]) => ({
        path: host.path("security", name),
        content,
        mode: name === certificateFiles.authority ? "644" : "600",
      })),
    );
  // The key goes first, so that no interruption leaves certificates whose authority is lost.
  for (const { host } of listed.filter((each) => isNameNode(each) && each.authorityKey !== authority.key))
    await send(host, {
      [certificateFiles.authorityKey]: authority.key,
      [certificateFiles.authority]: authority.certificate,
    });
  const due = listed.filter(
    ({ host, own }) =>
      areAllDue ||
      own?.ca !== authority.certificate.trim() ||
      !own.hosts.includes(host.name) ||
      own.expiresMs - Date.now() < renewalMs,
  );
  await allFinished(due.map(async ({ host }) => send(host, await issueForMachine(authority, superUser, [host.name]))));
  return due.map(({ host }) => host);
}

async function holdingsOf(host: RemoteHost): Promise<Holdings> {
  // The gateway's is written last, so it speaks for all.
  const paths = [certificateFiles.authority, certificateFiles.authorityKey, "gateway.pem"].map((name) =>
    host.path("security", name),
  );
  const script = paths
    .map((path) => `echo howdah-file; [ ! -e ${shellWord(path)} ] || cat ${shellWord(path)}`)
    .join("\n");
  const [, authority = "", authorityKey = "", own] = (await host.run(script)).split("howdah-file\n");
  return {
    host,
    authority,
    authorityKey,
    own: own ? parseCertificateFile(own, `${paths[2]} on ${host.name}`) : undefined,
  };
}
