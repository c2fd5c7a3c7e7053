import { setting } from "../setting";
import { address, matching, optional, text } from "../value-types";

export const webSettings = {
  consoleAddress: setting("howdah.console.address", optional(address), {
    default: "",
    about: "Where browsers find [the console](console.md). Unset: each master serves it too, and not only the gateway.",
  }),
  consoleUser: setting("hadoop.http.staticuser.user", optional(matching(/^[\w.@$-]{1,255}$/, "a user's name")), {
    default: "",
    about: "The user that the console acts as. Unset: the one who runs it. On a secure cluster, visitors sign in.",
  }),
  allowedHosts: setting(
    "howdah.http.allowed-hosts",
    matching(/^[\w.*,\s-]*$/, "names such as hadoop.example.com, *.example.com"),
    {
      default: "",
      about: "More [names](console.md#other-sites) by which the web ports may be asked for. `*.` stands for any start.",
    },
  ),
  journalNodeWebAddress: setting("dfs.journalnode.http-address", optional(address), {
    default: "",
    about: "Where a JournalNode serves its metrics. Unset: port 8480 of the same interface.",
  }),
  journalNodeWebBindHost: setting("dfs.journalnode.http-bind-host", optional(text), {
    default: "",
    about: "Serve them on this interface instead.",
  }),
  nodeManagerWebAddress: setting("yarn.nodemanager.webapp.address", optional(address), {
    default: "",
    about: "Where a NodeManager serves its metrics. Unset: port 8042 of the same interface.",
  }),
};
