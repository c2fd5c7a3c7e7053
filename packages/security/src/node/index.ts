export { certificateFiles, readCertificateFile, securityDirectory } from "./certificates";
export { becomeDaemon, credentialOf, findTicket } from "./credentials";
export { secureDaemon, secureHost } from "./hosts";
export { Tls } from "./tls";
export { fetchSignedIn } from "./web";
