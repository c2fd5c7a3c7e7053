/** A real MIT KDC, and Howdah's commands, curl and Hadoop's own client with its tickets. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Configuration, formatSiteFile } from "@howdah/config";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cached } from "../reference/cache";
import { StockClient } from "../reference/client";
import { findDistribution } from "../reference/distribution";
import { settingOptions } from "../support/cluster";
import { run, scratchDirectory, succeeded, until } from "../support/commands";
import { freePortRange } from "../support/ports";
import { SecureCluster } from "../support/secure";

const realm = scratchDirectory();
const inRealm = (name) => join(realm, name);
let [cluster, kdc, urls] = [];

async function startKdc() {
  const [port] = await freePortRange(1);
  writeFileSync(
    inRealm("krb5.conf"),
    `[libdefaults]
      default_realm = HOWDAH.TEST
      dns_lookup_kdc = false
      dns_canonicalize_hostname = false
      rdns = false
      udp_preference_limit = 1
    [realms]
      HOWDAH.TEST = {
        kdc = 127.0.0.1:${port}
        kdc_listen = 127.0.0.1:${port}
        kdc_tcp_listen = 127.0.0.1:${port}
        database_name = ${inRealm("principals")}
        key_stash_file = ${inRealm("stash")}
      }\n`.replace(/^ +/gm, ""),
  );
  const [conf, PATH] = [inRealm("krb5.conf"), `${process.env.PATH}:/usr/sbin`];
  Object.assign(process.env, {
    PATH,
    KRB5_CONFIG: conf,
    KRB5_KDC_PROFILE: conf,
    KRB5CCNAME: inRealm("tickets"),
    KRB5RCACHEDIR: realm,
  });
  const script = `kdb5_util create -s -P master
    for user in ann bob ann/reports; do kadmin.local addprinc -pw word $user; done
    for service in HTTP/127.0.0.1 HTTP/localhost robot/batch; do
      kadmin.local addprinc -randkey $service; kadmin.local ktadd -k \${service%/*}.keytab $service
    done`;
  await succeeded(run(["bash", "-ec", script], { cwd: realm }));
  kdc = spawn("krb5kdc", ["-n"], { stdio: "ignore" });
  await until("the KDC answers", async () => (await run(["kinit", "ann"], { input: "word\n" })).code === 0);
}

/** From its source, with the headers that came with Node, so that nothing but the registry is asked. */
function buildLibrary() {
  const script = `npm install --prefix "$1" --ignore-scripts --no-audit kerberos@7
    npm explore --prefix "$1" kerberos -- node-gyp rebuild --nodedir="$2"`;
  return cached("kerberos", script, (draft) => ["sh", "-ec", script, "sh", draft, dirname(dirname(process.execPath))]);
}

beforeAll(async () => {
  const [library] = await Promise.all([buildLibrary(), startKdc()]);
  cluster = await SecureCluster.withUsers(["ann", "bob", "robot"], "--workers", "2");
  await cluster.control("stop");
  const kerberos = settingOptions({
    "hadoop.security.authentication": "kerberos",
    "hadoop.http.authentication.kerberos.keytab": inRealm("HTTP.keytab"),
    "hadoop.security.auth_to_local": "RULE:[2:$1;$2](.*;batch)s/;.*// RULE:[1:$1]",
  });
  expect((await cluster.control("start", ...kerberos)).stderr).toMatch(
    /Kerberos needs an optional package.*npm install --prefix/,
  );
  symlinkSync(join(library, "node_modules"), join(cluster.confDir, "security/node_modules"));
  await succeeded(cluster.control("start", ...kerberos));
  urls = await cluster.status();
});
afterAll(async () => {
  await cluster?.destroy();
  if (kdc?.kill()) await once(kdc, "close");
  rmSync(realm, { recursive: true });
});

const kinit = (user) => `echo word | kinit ${user} > /dev/null`;
const output = async (script) => (await succeeded(cluster.shell(script))).stdout;

test("after kinit, hdfs dfs and a job run as that user", async () => {
  const counted = await output(`${kinit("ann")}
    echo to be or not to be | hdfs dfs -put - play
    howdah job wordcount -D mapreduce.job.ubertask.enable=false play counts
    hdfs dfs -stat %u play 'counts/part-*'; hdfs dfs -cat 'counts/part-*'`);
  expect(counted).toBe("ann\nann\nbe\t2\nnot\t1\nor\t1\nto\t2\n");
  expect((await cluster.shell(`${kinit("bob")}; hdfs dfs -cat /user/ann/play`)).stderr).toContain(
    "Permission denied: user=bob",
  );
});

test("a keytab signs in too, and auth_to_local decides as whom", async () => {
  const script = `kdestroy; KRB5_CLIENT_KTNAME=${inRealm("robot.keytab")} hdfs dfs -touchz mark; hdfs dfs -stat %u mark`;
  expect(await output(script)).toBe("robot\n");
  expect((await cluster.shell(`${kinit("ann/reports")}; hdfs dfs -ls /`)).stderr).toContain(
    "makes a user of ann/reports@HOWDAH.TEST",
  );
});

test("curl --negotiate reads and writes through WebHDFS, and asks YARN", async () => {
  const curl = `curl -sS --noproxy '*' --cacert ${cluster.authority} --negotiate -u : -L`;
  const home = `${urls.webHdfsUrl}/webhdfs/v1/user/ann`;
  expect(
    await output(
      `${kinit("ann")}; echo sent > note; ${curl} -T note '${home}/note?op=CREATE'; ${curl} '${home}/note?op=OPEN'`,
    ),
  ).toBe("sent\n");
  expect(await output(`${curl} ${urls.yarnUrl}/ws/v1/cluster/apps`)).toContain('"user":"ann"');
  expect(await output(`${kinit("bob")}; ${curl} '${home}/note?op=OPEN'`)).toContain("Permission denied: user=bob");
  expect(await output(`kdestroy; ${curl} -o /dev/null -w '%{http_code}' '${home}/note?op=OPEN'`)).toBe("401");
});

test("Hadoop's own client uses swebhdfs:// with a ticket or a token, and is told so over IPC", async () => {
  const [distribution, conf] = [await findDistribution(), join(cluster.scratch, "stock")];
  mkdirSync(conf);
  const files = {
    "core-site.xml": { "hadoop.security.authentication": "kerberos" },
    "ssl-client.xml": {
      "ssl.client.truststore.location": join(conf, "trust.jks"),
      "ssl.client.truststore.password": "public",
    },
  };
  for (const [name, values] of Object.entries(files))
    writeFileSync(join(conf, name), formatSiteFile(Configuration.of(values).properties));
  const trusting = [
    "-importcert",
    "-noprompt",
    "-storetype",
    "jks",
    "-storepass",
    "public",
    "-keystore",
    join(conf, "trust.jks"),
  ];
  await succeeded(run([join(distribution.javaHome, "bin/keytool"), ...trusting, "-file", cluster.authority]));
  const { env } = new StockClient(distribution, join(cluster.scratch, "hadoop"), conf);
  const stock = (script) =>
    run(["bash", "-ec", script], {
      cwd: cluster.scratch,
      env: { ...env, JAVA_TOOL_OPTIONS: `-Djava.security.krb5.conf=${inRealm("krb5.conf")}` },
    });
  const home = `${urls.webHdfsUrl.replace("https", "swebhdfs")}/user/ann`;

  const byTicket = `${kinit("ann")}; echo from Java | hadoop fs -put - ${home}/java; hadoop fs -cat ${home}/java`;
  expect((await succeeded(stock(byTicket))).stdout).toBe("from Java\n");
  expect((await stock(`hadoop fs -ls ${urls.hdfsUri}/`)).stderr).toContain(
    "does not speak Hadoop IPC. Use swebhdfs://",
  );
  await output("hdfs fetchdt token; kdestroy");
  expect(existsSync(inRealm("tickets"))).toBe(false);
  expect((await succeeded(stock(`HADOOP_TOKEN_FILE_LOCATION=$PWD/token hadoop fs -cat ${home}/java`))).stdout).toBe(
    "from Java\n",
  );
});
