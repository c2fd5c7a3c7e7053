import type { Role } from "@howdah/platform";

interface Unit {
  cluster: string;
  role: Role;
  user: string;
  command: string[];
  variables: Record<string, string>;
  /** They must be mounted first, or the daemon would fill the disk beneath. */
  directories: string[];
}

export function unitName(cluster: string, role: Role): string {
  return `howdah-${cluster}-${role}.service`;
}

export function formatUnit({ cluster, role, user, command, variables, directories }: Unit): string {
  const quoted = (words: string[]): string => words.map((word) => JSON.stringify(word).replaceAll("%", "%%")).join(" ");
  return `# Written by howdah deploy. For changes that last: systemctl edit ${unitName(cluster, role)}
[Unit]
Description=Howdah ${role} of the cluster ${cluster}
Wants=network-online.target
After=network-online.target
RequiresMountsFor=${quoted(directories)}

[Service]
User=${user}
Environment=${quoted(Object.entries(variables).map((entry) => entry.join("=")))}
ExecStart=${quoted(command).replaceAll("$", "$$$$")}
SyslogIdentifier=howdah-${role}
Restart=on-failure
RestartSec=5
LimitNOFILE=65536
# A NodeManager ends its own containers or leaves them to its successor, and outlives one that the kernel kills.
KillMode=process
OOMPolicy=continue
TimeoutStopSec=30

[Install]
WantedBy=multi-user.target
`;
}
