/** Unpacks one archive. It is a process of its own so that it can have the rights of a container, and not root's. */
import { messageOf } from "@howdah/platform";
import { unpack } from "@howdah/platform/archives";

const [archive = "", directory = ""] = process.argv.slice(2);
await unpack(archive, directory).catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
