/** An outside service that chooses which master may ask for the lease. Safety never rests on it. */
export interface Elector {
  /** It is "unknown" while this master does not stand, or cannot reach the service. */
  readonly choice: "this" | "another" | "unknown";
  /** Why it cannot tell, if it has asked. */
  readonly problem: string | undefined;
  /** Hears when the choice has changed. */
  onChange: () => void;
  stand(): void;
  withdraw(): void;
}
