export interface ValueType<T> {
  /** Completes the sentence "It must be ...". */
  allowed: string;
  /** Spaces around the text are part of it, and an empty one is a value. */
  keepsSpaces?: boolean;
  /** Undefined for text that is not allowed. */
  parse(text: string): T | undefined;
}

export interface Setting<T> {
  name: string;
  type: ValueType<T>;
  /** Text, as a site file would hold it. */
  default: string;
  about: string;
  /** Older names that mean the same. */
  aliases?: string[];
  /** What may follow the name, to set it for one nameservice or one master alone. */
  suffix?: ".NAMESERVICE" | ".NAMESERVICE.NAMENODE" | ".RESOURCEMANAGER";
}

export function setting<T>(name: string, type: ValueType<T>, rest: Omit<Setting<T>, "name" | "type">): Setting<T> {
  return { name, type, ...rest };
}
