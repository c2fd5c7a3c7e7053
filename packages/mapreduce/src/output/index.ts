export { AttemptOutput } from "./attempt-output";
