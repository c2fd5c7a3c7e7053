export { startHistoryServer } from "./server";
