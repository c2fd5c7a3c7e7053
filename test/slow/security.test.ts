import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { connect as connectTls } from "node:tls";
import { BlockReader, callDataNode, checksumScheme, Pipeline } from "@howdah/block-transfer";
import { Configuration, formatSiteFile } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { SegmentReply, SegmentRequest } from "@howdah/rpc/generated/mapreduce";
import { connectToRegistrar, formatTokenFile, parseTokenFile, signSegmentRequest } from "@howdah/security";
import { Authority } from "@howdah/security/issuing";
import { connectToResourceManager } from "@howdah/yarn-client";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ShuffleClient } from "../../packages/mapreduce/src/shuffle/client";
import { receiveMessage, sendMessage } from "../../packages/mapreduce/src/shuffle/messages";
import { settingOptions } from "../support/cluster";
import { howdahScript, run, succeeded, until } from "../support/commands";
import { startGateway } from "../support/gateway";
import { activeOf } from "../support/ha";
import { freePortRange } from "../support/ports";
import { SecureCluster } from "../support/secure";

let [cluster, urls] = [];

beforeAll(async () => {
  const settings = {
    "hadoop.security.authorization": true,
    "hadoop.proxyuser.portal.hosts": "127.0.0.0/8",
    "hadoop.proxyuser.portal.groups": "staff",
    "hadoop.user.group.static.mapping.overrides": "ann=staff;cat=readers;boss=supergroup",
    "yarn.admin.acl": "boss",
    "mapreduce.jobhistory.cleaner.interval-ms": 2000,
    // Keys roll many times while these tests run.
    "dfs.block.access.key.update.interval": "3s",
    "dfs.block.access.token.lifetime": "30s",
    "yarn.resourcemanager.container-tokens.master-key-rolling-interval-secs": 3,
    "howdah.shuffle.key.update.interval": "1s",
  };
  const users = ["ann 1g 1000", "bob", "cat", "dan", "portal", "boss"];
  cluster = await SecureCluster.withUsers(users, "--ha", "--workers", "2", ...settingOptions(settings));
  urls = await cluster.status();
  await succeeded(cluster.shellAs("ann", "echo secret words | hdfs dfs -put - diary"));
});
afterAll(() => cluster?.destroy());

const failure = async (running) => {
  const { code, stderr } = await running;
  return code === 0 ? "It has succeeded." : stderr;
};
const withToken = (file, ...args) => cluster.howdah(args, { env: { HADOOP_TOKEN_FILE_LOCATION: file } });
const tokenIn = (file) => parseTokenFile(readFileSync(join(cluster.scratch, file)), file).token;
const atActive = async (role, path, options) =>
  cluster.web(`${(await activeOf(cluster, role)).webUrl}${path}`, options);
const webHdfs = (query, options) => atActive("namenode", `/webhdfs/v1/user/ann/diary?${query}`, options);

async function clientOf(user) {
  const { host, config } = await cluster.become(user);
  const hdfs = new HdfsClient(host, config, { user });
  onTestFinished(() => hdfs.close());
  return { host, config, hdfs };
}

test("each listed user has a private home with quotas", async () => {
  expect((await cluster.dfs("-count", "-q", "/user/ann")).stdout).toMatch(/^ +1000 +998 +1073741824 /);
  expect((await cluster.dfs("-ls", "-d", "/user/bob")).stdout).toMatch(/^drwx------ +- bob bob /);
});

test("another user cannot read a file, whatever name they give", async () => {
  const cat = "hdfs dfs -cat /user/ann/diary";
  expect(await failure(cluster.shellAs("bob", cat))).toContain("Permission denied: user=bob");
  expect(await failure(cluster.shellAs("bob", `HADOOP_USER_NAME=ann ${cat}`))).toContain(
    "bob is not allowed to impersonate ann",
  );
  for (const query of ["", "&user.name=ann", "&doas=ann"])
    expect((await webHdfs(`op=OPEN${query}`, { as: "bob" })).status).toBe(403);
  expect((await cluster.shellAs("boss", cat)).stdout).toBe("secret words\n");
});

test("a proxy acts only for those whom the settings name", async () => {
  expect((await cluster.shellAs("portal", "HADOOP_PROXY_USER=ann hdfs dfs -cat diary")).stdout).toBe("secret words\n");
  expect(await failure(cluster.shellAs("portal", "HADOOP_PROXY_USER=bob hdfs dfs -ls"))).toContain(
    "not allowed to impersonate bob",
  );
  const { headers } = await webHdfs("op=OPEN&doas=ann", { as: "portal" });
  expect((await cluster.web(headers.location)).body).toBe("secret words\n");
});

test.each(["tcp", "grpc"])(
  "over %s, a block takes its own token, and one for reading does not write",
  async (transport) => {
    const [located] = await (await clientOf("ann")).hdfs.blockLocations("diary");
    const { host, hdfs } = await clientOf("bob");
    await hdfs.writeFile("own", Buffer.from("x"), { overwrite: true });
    const [{ token: ofOther }] = await hdfs.blockLocations("own");
    const [dial, [node], { poolId, block }] = [{ host, transport, timeoutMs: 30_000 }, located.locations, located];
    const read = (token) => BlockReader.open(dial, node, { poolId, ...block, token }, { start: 0, end: 6 });
    const altered = Buffer.from(located.token).fill(1, located.token.length - 1);
    await expect(read()).rejects.toThrow("is missing");
    await expect(read(ofOther)).rejects.toThrow("is for another block");
    await expect(read(altered)).rejects.toThrow("is not one that a NameNode has signed");
    await expect(callDataNode(dial, node, (peer) => peer.describeReplica({ poolId, block }))).rejects.toThrow(
      "is missing",
    );
    const header = { subject: { block: { poolId, ...block, token: located.token } }, clientName: "" };
    const appending = {
      header,
      stage: "APPEND",
      pipelineSize: 1,
      checksums: checksumScheme,
      minLength: 0,
      maxLength: 0,
      newGenerationStamp: 0,
    };
    await expect(Pipeline.open(dial, [node], appending)).rejects.toThrow("is only for reading");
    const reader = await read(located.token);
    expect(String(await reader.read().finally(() => reader.close()))).toBe("secret");
  },
);

test("to know a lease's holder is not enough to write to its file", async () => {
  const { hdfs } = await clientOf("ann");
  const file = {
    path: "/tmp/open",
    leaseHolder: "known",
    mode: 0o644,
    replication: 1,
    blockSize: 2 ** 20,
    overwrite: true,
    needsParent: false,
  };
  const lease = { ...(await hdfs.nameNode.create(file)), holder: "known" };
  const { nameNode } = (await clientOf("bob")).hdfs;
  await expect(nameNode.addBlock({ lease, nodeName: "", excluded: [] })).rejects.toThrow("Permission denied");
  await expect(nameNode.releaseLeases({ leases: [lease] })).rejects.toThrow("Permission denied");
});

describe("a running job", () => {
  let [job, jobId] = [];
  beforeAll(async () => {
    job = await cluster.startIdleJob(
      "ann",
      "-D",
      "mapreduce.job.acl-view-job=nobody readers",
      "-D",
      "mapreduce.job.acl-modify-job=dan",
    );
    jobId = job.id.replace("application", "job");
  });
  const logsFor = (user) => cluster.as(user, "yarn", "logs", "-applicationId", job.id);

  async function mapOutput() {
    const { host, config } = await cluster.become("bob");
    const yarn = connectToResourceManager(host, config, { user: "bob" });
    const { nodes } = await yarn.listNodes({}).finally(yarn.close);
    const path = cluster.filesOf(job.id).find((each) => /_m_\w+\.\d+$/.test(each));
    const { servicePorts, address } = nodes.find(({ name }) => path.includes(name.replace("worker", "nodemanager")));
    const request = { applicationId: job.id, run: basename(path), partition: 0 };
    return { host, service: { ...address, port: servicePorts.mapreduce_shuffle }, request };
  }

  test("gives its map output only for a signature with its own key", async () => {
    const { host, service, request } = await mapOutput();
    const fetchWith = (applicationKey) => {
      const client = new ShuffleClient({ ...host, applicationKey }, 30_000);
      return client.download(service, request, async () => "served").finally(() => client.close());
    };
    for (const key of [undefined, Buffer.alloc(32)]) await expect(fetchWith(key)).rejects.toThrow("is not signed");
    expect(await fetchWith(cluster.secretsOf(job.id).key)).toBe("served");
  });

  test("refuses a shuffle request once its key has rolled, while a reducer goes on", async () => {
    const { host, service, request } = await mapOutput();
    const applicationKey = cluster.secretsOf(job.id).key;
    const reducer = new ShuffleClient({ ...host, applicationKey }, 30_000);
    onTestFinished(() => reducer.close());
    const download = () =>
      reducer.download(service, request, (length, read) => read(Buffer.alloc(length)).then(() => length));
    const askWith = async (salt) => {
      const [stream, salted] = [await host.network.connect(service), { ...request, salt }];
      await sendMessage(stream, SegmentRequest, { ...salted, signature: signSegmentRequest(applicationKey, salted) });
      return receiveMessage(stream, SegmentReply).finally(() => stream.close());
    };
    const length = await download();
    const { freshSalt } = await askWith(undefined);
    await until("the key has rolled", async () => (await askWith(freshSalt)).freshSalt);
    for (const salt of [freshSalt, undefined])
      expect(await askWith(salt)).toMatchObject({ failure: "the request's key has rolled", length: 0 });
    expect([length > 0, await download()]).toEqual([true, length]);
  });

  test("shows its details and logs to those whom its ACLs name", async () => {
    expect((await logsFor("bob")).stdout).not.toContain("LogType");
    expect((await logsFor("bob")).stderr).toContain("belongs to ann, so bob cannot read its logs");
    expect(await failure(cluster.as("bob", "mapred", "job", "-history", jobId))).toContain("so bob cannot see it");
    for (const user of ["ann", "cat", "boss"]) expect((await logsFor(user)).stdout).toContain("LogType:stderr");
    await succeeded(cluster.as("cat", "mapred", "job", "-history", jobId));
  });

  test("leaves no secret in a log, in /conf or in the list of processes", async () => {
    const { token, key } = cluster.secretsOf(job.id);
    const commandLines = await run(["sh", "-c", "cat /proc/[0-9]*/cmdline 2>/dev/null || ps -A -o args="]);
    await atActive("namenode", `/nothing?delegation=${token}`);
    const shown = [commandLines, await cluster.control("logs"), await logsFor("ann")].map(({ stdout }) => stdout);
    shown.push((await atActive("resourcemanager", "/conf", { as: "admin" })).body);
    expect(shown.map(({ length }) => length > 100)).not.toContain(false);
    for (const secret of [token, key.toString("hex"), key.toString("base64"), "PRIVATE KEY"])
      expect(shown.join().includes(secret)).toBe(false);
  });

  test("is killed only by those who may modify it, and its token ends with it", async () => {
    const { token } = cluster.secretsOf(job.id);
    expect((await webHdfs(`op=GETFILESTATUS&delegation=${token}`)).status).toBe(200);
    for (const user of ["bob", "cat"]) {
      expect(await failure(cluster.as(user, "yarn", "application", "-kill", job.id))).toContain(
        `so ${user} cannot kill it`,
      );
      const killing = {
        as: user,
        method: "PUT",
        body: '{"state":"KILLED"}',
        headers: { "content-type": "application/json" },
      };
      expect((await atActive("resourcemanager", `/ws/v1/cluster/apps/${job.id}/state`, killing)).status).toBe(403);
    }
    await succeeded(cluster.as("dan", "yarn", "application", "-kill", job.id));
    expect((await job.ended).stderr).toContain("Killed by dan");
    await until(
      "its token is cancelled",
      async () => (await webHdfs(`op=GETFILESTATUS&delegation=${token}`)).status === 403,
    );
  });

  test("is as private once it has ended", async () => {
    const gathered = async () => (await cluster.dfs("-ls", `/tmp/logs/ann/logs/${job.id}`)).stdout;
    await until("its logs are gathered", async () => /\/worker-/.test(await gathered()));
    const reading = (user) => cluster.as(user, "hdfs", "dfs", "-cat", `/tmp/logs/ann/logs/${job.id}/worker-*`);
    expect([(await reading("bob")).code, (await reading("cat")).code]).toEqual([1, 0]);
    const record = `${urls.historyUrl}/ws/v1/history/mapreduce/jobs/${jobId}`;
    expect([
      (await cluster.web(record, { as: "bob" })).status,
      (await cluster.web(record, { as: "cat" })).status,
    ]).toEqual([403, 200]);
    expect(
      await failure(
        cluster.shellAs("bob", `hdfs dfs -cat $(hdfs getconf -confKey mapreduce.jobhistory.done-dir)/${jobId}`),
      ),
    ).toContain("Permission denied");
  });
});

test("the history server clears a staging directory with its user's rights, whoever owns what lies in it", async () => {
  await succeeded(
    cluster.shell("unset HOWDAH_CREDENTIAL; hdfs dfs -mkdir -p /shared/drop; hdfs dfs -chmod -R 777 /shared"),
  );
  const { stdout: killed } = await cluster.howdah(["yarn", "application", "-list", "-appStates", "KILLED"]);
  const [applicationId] = /application_\w+/.exec(killed);
  const places = { stagingDirectory: "/user/ann/diary", outputDirectory: "/tmp/none", historyDirectory: "/user/bob" };
  writeFileSync(join(cluster.scratch, "job.json"), JSON.stringify({ applicationId, ...places }));
  const planted = `/tmp/hadoop-yarn/staging/bob/.staging/${applicationId.replace("application", "job")}`;
  await succeeded(
    cluster.shellAs(
      "bob",
      `hdfs dfs -mkdir -p /shared/drop/.howdah $(dirname ${planted}); hdfs dfs -put job.json /shared/drop/.howdah; hdfs dfs -mv /shared/drop ${planted}`,
    ),
  );
  await until("it has tried", async () =>
    (await cluster.control("logs", "historyserver")).stdout.includes(
      `Cannot clear ${planted}: Permission denied: user=bob`,
    ),
  );
  expect(await cluster.cat("/user/ann/diary")).toBe("secret words\n");
});

test("no job is staged in a directory that another user has made", async () => {
  await cluster.addUsers(["eve"]);
  await succeeded(cluster.dfs("-rm", "-r", "-skipTrash", "/tmp/hadoop-yarn/staging/eve"));
  await succeeded(
    cluster.shellAs(
      "bob",
      "hdfs dfs -mkdir /tmp/hadoop-yarn/staging/eve; hdfs dfs -chmod 777 /tmp/hadoop-yarn/staging/eve",
    ),
  );
  expect(await failure(cluster.as("eve", "job", "sleep", "-m", "1"))).toContain("staging/eve belongs to bob");
  await cluster.addUsers(["eve"]);
  await succeeded(cluster.as("eve", "job", "sleep", "-m", "1"));
});

test("a token carries its user through a failover and an image, is renewed by its renewer, and ends when cancelled", async () => {
  await succeeded(cluster.as("ann", "hdfs", "fetchdt", "--renewer", "dan", "token"));
  await succeeded(cluster.hdfs("dfsadmin", "-saveNamespace"));
  const { name: former } = await activeOf(cluster, "namenode");
  const heir = former === "namenode-1" ? "namenode-2" : "namenode-1";
  await succeeded(cluster.control("restart", heir));
  await succeeded(cluster.control("kill", former));
  expect((await activeOf(cluster, "namenode")).name).toBe(heir);
  await succeeded(cluster.control("restart", former));
  expect((await withToken("token", "hdfs", "dfs", "-cat", "diary")).stdout).toBe("secret words\n");
  expect(await failure(withToken("token", "hdfs", "fetchdt", "another"))).toContain("only with a credential");
  expect(await failure(cluster.as("ann", "hdfs", "fetchdt", "--renew", "token"))).toContain("whose renewer is dan");
  await succeeded(cluster.as("dan", "hdfs", "fetchdt", "--renew", "token"));
  expect(await failure(cluster.as("bob", "hdfs", "fetchdt", "--cancel", "token"))).toContain(
    "not authorized to cancel",
  );
  await succeeded(cluster.as("ann", "hdfs", "fetchdt", "--cancel", "token"));
  expect(await failure(withToken("token", "hdfs", "dfs", "-cat", "diary"))).toContain("cancelled");
});

test("tokens that have expired, or are altered, are refused", async () => {
  const { host, config } = await cluster.become("bob");
  const registrar = connectToRegistrar(host, config, { user: "bob" });
  onTestFinished(registrar.close);
  const { text: expired } = await registrar.issueToken({ renewer: "", notAfterMs: Date.now() - 1 });
  writeFileSync(join(cluster.scratch, "expired"), formatTokenFile({ token: expired, secrets: {} }));
  expect(await failure(withToken("expired", "hdfs", "dfs", "-ls"))).toContain("has expired");
  await expect(registrar.issueToken({ renewer: "", owner: "ann" })).rejects.toThrow("Only a daemon");

  const { text } = await registrar.issueToken({ renewer: "" });
  const asAnn = Buffer.from(Buffer.from(text, "base64url").toString("latin1").replace("bob", "ann"), "latin1").toString(
    "base64url",
  );
  for (const token of [expired, asAnn, text.slice(0, 20)])
    expect(await webHdfs(`op=GETFILESTATUS&delegation=${token}`)).toMatchObject({
      status: 403,
      body: expect.stringContaining("InvalidToken"),
    });
});

test("WebHDFS issues, renews and cancels tokens", async () => {
  const token = JSON.parse((await webHdfs("op=GETDELEGATIONTOKEN", { as: "ann" })).body).Token.urlString;
  const { headers } = await webHdfs(`op=OPEN&delegation=${token}`);
  expect((await cluster.web(headers.location)).body).toBe("secret words\n");
  const asAnn = { as: "ann", method: "PUT" };
  expect(JSON.parse((await webHdfs(`op=RENEWDELEGATIONTOKEN&token=${token}`, asAnn)).body).long).toBeGreaterThan(
    Date.now(),
  );
  expect((await webHdfs(`op=CANCELDELEGATIONTOKEN&token=${token}`, asAnn)).status).toBe(200);
  await until("the DataNode refuses it", async () => (await cluster.web(headers.location)).status === 403);
});

test("a revocation voids a credential and its tokens everywhere, and a new credential works", async () => {
  await succeeded(cluster.as("dan", "hdfs", "fetchdt", "dans"));
  expect(await failure(cluster.as("bob", "security", "revoke", "dan"))).toContain("Superuser privilege is required");
  await succeeded(cluster.shellAs("portal", "HADOOP_PROXY_USER=ann hdfs fetchdt borrowed"));
  const job = await cluster.startIdleJob("dan");
  await succeeded(cluster.howdah(["security", "revoke", "dan", "portal"]));
  await job.ended;
  await until("their job has ended", async () =>
    (await cluster.howdah(["yarn", "application", "-status", job.id])).stdout.includes("Its token is void"),
  );
  expect(await failure(withToken("borrowed", "hdfs", "dfs", "-ls"))).toContain("cancelled");
  for (const command of [
    ["hdfs", "dfs", "-ls"],
    ["yarn", "node", "-list"],
  ])
    expect(await failure(cluster.as("dan", ...command))).toContain("has been revoked");
  expect(
    (await cluster.web(`${urls.consoleUrl}/health`, { headers: { authorization: `Bearer ${tokenIn("dans")}` } }))
      .status,
  ).toBe(403);
  await cluster.addUsers(["dan"]);
  await succeeded(cluster.as("dan", "hdfs", "dfs", "-ls"));
});

test("service ACLs take effect at a refresh, and a wrong file changes nothing", async () => {
  const refreshWith = (content) => {
    writeFileSync(join(cluster.confDir, "hadoop-policy.xml"), content);
    return cluster.as("boss", "hdfs", "dfsadmin", "-refreshServiceAcl");
  };
  await succeeded(
    refreshWith(formatSiteFile(Configuration.of({ "security.client.protocol.acl": "boss staff" }).properties)),
  );
  expect(await failure(refreshWith("<configuration>"))).toContain("hadoop-policy.xml");
  expect(await failure(cluster.as("bob", "hdfs", "dfs", "-ls"))).toContain("security.client.protocol.acl");
  await succeeded(cluster.as("ann", "hdfs", "dfs", "-ls"));
  await succeeded(refreshWith("<configuration/>"));
  await succeeded(cluster.as("bob", "hdfs", "dfs", "-ls"));
});

test.each([
  ["hdfs", "dfsadmin", "-refreshUserToGroupsMappings"],
  ["hdfs", "dfsadmin", "-refreshSuperUserGroupsConfiguration"],
  ["yarn", "rmadmin", "-refreshUserToGroupsMappings"],
  ["yarn", "rmadmin", "-refreshSuperUserGroupsConfiguration"],
  ["yarn", "rmadmin", "-refreshAdminAcls"],
])("%s %s %s reads the files again, and only for an administrator", async (...command) => {
  const policy = join(cluster.confDir, "hadoop-policy.xml");
  await succeeded(cluster.as("boss", ...command));
  expect(await failure(cluster.as("bob", ...command))).toContain("bob");
  writeFileSync(policy, "<configuration>");
  onTestFinished(() => writeFileSync(policy, "<configuration/>"));
  expect(await failure(cluster.as("boss", ...command))).toContain("hadoop-policy.xml");
});

test("a queue takes jobs only from those in its ACL", async () => {
  const allow = (acl) => {
    const values = { "yarn.scheduler.capacity.root.acl_submit_applications": acl };
    writeFileSync(join(cluster.confDir, "capacity-scheduler.xml"), formatSiteFile(Configuration.of(values).properties));
    return succeeded(cluster.as("boss", "yarn", "rmadmin", "-refreshQueues"));
  };
  const submit = (user) => cluster.as(user, "job", "sleep", "-m", "1", "-r", "0", "-mt", "1");
  await allow(" staff");
  onTestFinished(() => allow("*"));
  expect(await failure(submit("bob"))).toMatch(/bob .*root\.default/);
  await succeeded(submit("ann"));
});

test("through a gateway, users have their own rights and no more", async () => {
  const gateway = await startGateway(cluster, await freePortRange(2));
  onTestFinished(gateway.stop);
  const through = (user, script) => cluster.shellAs(user, `export HADOOP_CONF_DIR=${gateway.confDir}; ${script}`);
  const counted = await succeeded(through("ann", "howdah job wordcount diary counts; hdfs dfs -cat 'counts/part-*'"));
  expect(counted.stdout).toBe("secret\t1\nwords\t1\n");
  expect(await failure(through("bob", "hdfs dfs -cat /user/ann/diary"))).toContain("Permission denied: user=bob");
  expect(await failure(through("bob", "HADOOP_USER_NAME=ann hdfs dfs -ls"))).toContain("not allowed to impersonate");
});

test("a DataNode cannot join with another authority's certificate, or with a user's", async () => {
  const [foreign, own] = [
    await (await Authority.create()).issue({ user: "root", role: "datanode" }),
    readFileSync(cluster.authority, "utf8"),
  ];
  // It trusts this cluster, so that it is the NameNode which refuses.
  const trusting = foreign.slice(0, foreign.lastIndexOf("-----BEGIN")) + own;
  for (const [credential, reason] of [
    [trusting, "The certificate is refused: another authority has signed it"],
    [foreign, "its certificate is refused: another authority has signed it"],
    [readFileSync(cluster.credentialOf("bob")), "is only for a datanode"],
  ]) {
    cpSync(join(cluster.confDir, "security"), join(cluster.scratch, "foreign"), { recursive: true });
    writeFileSync(join(cluster.scratch, "foreign/datanode.pem"), credential);
    const own = settingOptions({
      "howdah.security.directory": join(cluster.scratch, "foreign"),
      "hadoop.tmp.dir": join(cluster.scratch, "intruder"),
      "howdah.worker.name": "intruder",
    });
    const intruder = spawn(process.execPath, [howdahScript, "daemon", "datanode", ...own], {
      env: { ...process.env, HADOOP_CONF_DIR: cluster.confDir },
    });
    let log = "";
    intruder.stdout.on("data", (line) => {
      log += line;
    });
    await until(`it is told: ${reason}`, () => log.includes(reason)).finally(
      () => intruder.kill() && once(intruder, "close"),
    );
  }
  expect((await succeeded(cluster.hdfs("dfsadmin", "-report"))).stdout).not.toContain("intruder");
});

test("certificates are renewed with no restart", async () => {
  const shownBy = (url) =>
    new Promise((resolve) => {
      const socket = connectTls(
        { host: "127.0.0.1", port: new URL(url).port, ca: readFileSync(cluster.authority) },
        () => resolve(socket.getPeerCertificate().serialNumber) || socket.destroy(),
      );
    });
  const { daemons } = await cluster.status();
  const before = await Promise.all(daemons.map(({ webUrl }) => shownBy(webUrl)));
  await succeeded(cluster.howdah(["security", "renew"]));
  for (const { webUrl } of daemons) expect(before).not.toContain(await shownBy(webUrl));
  await succeeded(cluster.as("ann", "job", "wordcount", "diary", "again"));
  expect((await cluster.status()).daemons.map(({ pid }) => pid)).toEqual(daemons.map(({ pid }) => pid));
});

test("without a credential, or with settings that are not secure, a command says what to do", async () => {
  const bare = join(cluster.scratch, "bare");
  cpSync(cluster.confDir, bare, { recursive: true, filter: (path) => basename(path) !== "security" });
  const env = { HADOOP_CONF_DIR: bare, HOME: cluster.scratch, HOWDAH_CREDENTIAL: undefined };
  const ls = (...options) => failure(cluster.howdah(["hdfs", "dfs", ...options, "-ls"], { env }));
  expect(await ls()).toContain("you have no credential. Put the file that your administrator gave you at");
  expect(await ls("-D", "hadoop.security.authentication=simple")).toContain(
    "that cluster is secure, and these settings are not",
  );
});

test("a daemon without authentication does not listen where other machines could reach it", async () => {
  const options = settingOptions({
    "hadoop.security.authentication": "simple",
    "hadoop.tmp.dir": join(cluster.scratch, "open"),
    "dfs.datanode.address": "0.0.0.0:0",
  });
  expect(await failure(cluster.howdah(["daemon", "datanode", ...options]))).toContain(
    "set howdah.security.trusted-network to true",
  );
});
