import type { Events } from "@howdah/platform";
import type { Applications } from "./applications";
import type { Cluster } from "./cluster";
import type { Custody } from "./custody";
import type { Decommissioning } from "./decommissioning";
import type { HouseRules } from "./house-rules";
import type { Recovery } from "./recovery";

/** What the services of one `Instance` share. */
export interface Parts {
  rules: HouseRules;
  cluster: Cluster;
  applications: Applications;
  recovery: Recovery;
  decommissioning: Decommissioning;
  events: Events;
  custody: Custody | undefined;
}

/** How long a call that waits for news is held. */
export const waitForNewsMs = 1000;
