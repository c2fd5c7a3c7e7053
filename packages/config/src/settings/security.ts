import { acl } from "../acls";
import { principalRules } from "../principal-rules";
import { setting } from "../setting";
import { boolean, duration, oneOf, optional, text } from "../value-types";

export const proxyPattern = /^hadoop\.proxyuser\..+\.(hosts|groups|users)$/;

/** These have nothing to act on while nobody is authenticated. */
export const secureOnlySettings = {
  securityDirectory: setting("howdah.security.directory", text, {
    default: "security",
    about: "Where the certificates are. A relative path starts beside the site files.",
  }),
  authorizes: setting("hadoop.security.authorization", boolean, {
    default: "false",
    about: "Follow the [service ACLs](security.md#who-may-do-what) in `hadoop-policy.xml`.",
  }),
  principalRules: setting("hadoop.security.auth_to_local", principalRules, {
    default: "DEFAULT",
    about: "Which user a Kerberos principal is.",
  }),
  keytab: setting("hadoop.http.authentication.kerberos.keytab", optional(text), {
    default: "",
    about: "The file with a daemon's key for `HTTP/HOST`. Unset: the machine's usual keytab.",
    aliases: ["dfs.web.authentication.kerberos.keytab"],
  }),
  groupsCacheMs: setting("hadoop.security.groups.cache.secs", duration("s"), {
    default: "5m",
    about: "How long a daemon remembers the groups that its machine gives a user.",
  }),
  needsBlockTokens: setting("dfs.block.access.token.enable", optional(boolean), {
    default: "",
    about: "A secure cluster always has block tokens, and refuses `false`.",
  }),
  blockTokenLifeMs: setting("dfs.block.access.token.lifetime", duration("m"), {
    default: "10h",
    about: "How long a block token is good.",
  }),
  blockKeyPeriodMs: setting("dfs.block.access.key.update.interval", duration("m"), {
    default: "10h",
    about: "How often the NameNode takes a new key to sign them.",
  }),
  shuffleKeyPeriodMs: setting("howdah.shuffle.key.update.interval", duration("m", { minMs: 1000 }), {
    default: "10m",
    about: "How often the keys that sign shuffle requests roll on a NodeManager.",
  }),
  tokenRenewalMs: setting("dfs.namenode.delegation.token.renew-interval", duration("ms"), {
    default: "1d",
    about: "A delegation token expires this long after it was issued or last renewed.",
  }),
  tokenLifeMs: setting("dfs.namenode.delegation.token.max-lifetime", duration("ms"), {
    default: "7d",
    about: "No renewal takes it further than this, so no application can use HDFS for longer.",
  }),
  confines: setting("howdah.nodemanager.confine", boolean, {
    default: "true",
    about:
      "Run containers under [accounts of their own](security.md#containers), which takes a NodeManager that is root.",
  }),
};

export const securitySettings = {
  authentication: setting("hadoop.security.authentication", oneOf("simple", "certificate", "kerberos"), {
    default: "simple",
    about:
      "With `simple`, daemons believe the user name that a client sends. `certificate` makes a cluster [secure](security.md), and `kerberos` accepts tickets too.",
  }),
  trustsNetwork: setting("howdah.security.trusted-network", boolean, {
    default: "false",
    about: "Let a daemon without authentication listen where other machines can reach it.",
  }),
  ...secureOnlySettings,
  grantKeyPeriodMs: setting("yarn.resourcemanager.container-tokens.master-key-rolling-interval-secs", duration("s"), {
    default: "1d",
    about: "How often the ResourceManager takes a new key to sign a node's containers.",
  }),
  hidesApplications: setting("yarn.acl.enable", optional(boolean), {
    default: "",
    about: "Show an application's details only to those whom an ACL admits. Unset: true on a secure cluster.",
  }),
  yarnAdministrators: setting("yarn.admin.acl", acl, {
    default: "",
    about: "Who may run `yarn rmadmin` and see or kill any application, besides the daemons' user.",
  }),
  jobViewers: setting("mapreduce.job.acl-view-job", acl, {
    default: "",
    about: "Who else may see the job's details and logs.",
  }),
  jobModifiers: setting("mapreduce.job.acl-modify-job", acl, {
    default: "",
    about: "Who else may also kill or change it.",
  }),
};
