export { isProgram, loadJobFile } from "./modules";
export { type Follower, JobSession, useSession } from "./session";
