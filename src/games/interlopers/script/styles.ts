/** A scripted player's tastes. Each is measured against one wound dealt to a rival. */
export interface Style {
  /** A wound of its own, lost to interlopers or sludge. */
  readonly health: number;
  /** A wound that a rival could deal to it where it stops. */
  readonly caution: number;
  /** Bringing a turn's worth of its attacks one move nearer. */
  readonly advance: number;
}

export const BALANCED: Style = { health: 1, caution: 0.6, advance: 0.8 };
export const CAUTIOUS: Style = { health: 1.4, caution: 1, advance: 0.6 };
export const AGGRESSIVE: Style = { health: 0.4, caution: 0.1, advance: 1.2 };
