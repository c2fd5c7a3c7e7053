import { compareOnBoth } from "./compare";

compareOnBoth(new URL("streaming.sh", import.meta.url));
