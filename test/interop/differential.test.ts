import { compareOnBoth } from "./compare";

compareOnBoth(new URL("differential.sh", import.meta.url));
