export function archiveKind(name: string): "zip" | "tar" | undefined {
  if (/\.(zip|jar)$/i.test(name)) return "zip";
  return /\.(tar|tar\.gz|tgz)$/i.test(name) ? "tar" : undefined;
}
