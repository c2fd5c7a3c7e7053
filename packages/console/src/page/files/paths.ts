export const below = (directory: string, name: string): string => `${directory.replace(/\/$/, "")}/${name}`;

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";

export const isInSnapshot = (path: string): boolean => path.split("/").includes(".snapshot");
