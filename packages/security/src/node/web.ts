import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { createConnection } from "node:net";
import { text } from "node:stream/consumers";
import type { Configuration } from "@howdah/config";
import { Tls } from "./tls";

/** A GET with this process's credential. `fetch` cannot show a certificate. */
export async function fetchSignedIn(config: Configuration, url: URL, signal: AbortSignal): Promise<Response> {
  const [tls, address] = [
    new Tls(config),
    { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || 443) },
  ];
  const socket = createConnection({ ...address, signal });
  await once(socket, "connect");
  const [secure, authorization] = [await tls.connect(socket, {}), await tls.authorization(address)];
  const headers = { host: url.host, ...(authorization && { authorization }) };
  const request = get({ createConnection: () => secure, path: url.pathname + url.search, headers, signal });
  const [answer] = (await once(request, "response")) as [IncomingMessage];
  return new Response(await text(answer), { status: answer.statusCode });
}
