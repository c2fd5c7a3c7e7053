import { afterAll, beforeAll, expect, test } from "vitest";
import { succeeded } from "../support/commands";
import { SecureCluster } from "../support/secure";
import { launchBrowser } from "./browser";

let [cluster, browser, page, url] = [];

beforeAll(async () => {
  [cluster, browser] = await Promise.all([SecureCluster.withUsers(["ann", "bob"], "--workers", "1"), launchBrowser()]);
  url = (await cluster.status()).consoleUrl;
  page = await browser.newPage({ ignoreHTTPSErrors: true });
  page.setDefaultTimeout(90_000);
});
afterAll(async () => {
  await browser?.close();
  await cluster?.destroy();
});

const sees = (text) => page.getByText(text).first().waitFor();
const tokenOf = async (user) => (await succeeded(cluster.as(user, "security", "sign-in"))).stdout;

async function signIn(token) {
  await page.getByLabel("Token").fill(token.trim());
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("a visitor signs in, has their own rights and no more, and signs out", async () => {
  await succeeded(cluster.shellAs("ann", "echo dear diary | hdfs dfs -put - diary"));
  await page.goto(url);
  await signIn("guess");
  await sees("That token is not good");
  const token = await tokenOf("ann");
  await signIn(token);
  await sees("as ann");
  await sees("Only for administrators");
  expect(await page.getByRole("button", { name: "Kill" }).count()).toBe(0);
  await page.goto(`${url}/#/files?path=/user/ann/diary`);
  await sees("dear diary");
  await page.goto(`${url}/#/files?path=/user/bob`);
  await sees("Permission denied: user=ann");
  const killing = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: '{"name":"namenode","action":"kill"}',
  };
  expect(
    await page.evaluate(async (options) => (await fetch("console/do/control", options)).text(), killing),
  ).toContain("Only an administrator");

  await page.getByRole("button", { name: "Sign out" }).click();
  await sees("Sign in to Howdah");
  await signIn(token);
  await sees("That token is not good");
});

test("a page that is open goes back to the sign-in when its user is revoked", async () => {
  await signIn(await tokenOf("bob"));
  await sees("as bob");
  await succeeded(cluster.howdah(["security", "revoke", "bob"]));
  await sees("Sign in to Howdah");
  expect(await page.title()).toBe("Sign in to Howdah");
});

test("a master's port leads to the console before it asks for a token", async () => {
  await page.goto((await cluster.status()).webHdfsUrl);
  await signIn((await succeeded(cluster.howdah(["security", "sign-in"]))).stdout);
  await page.getByRole("button", { name: "Kill namenode" }).waitFor();
  expect(new URL(page.url()).origin).toBe(url);
});
