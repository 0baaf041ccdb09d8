/** What main.js passes to `Clicker.start`. */
export interface Config {
  id: string;
  language: string;
  /** The main currency's name, and its name for one. */
  currency: string;
  singular: string;
  /** Whether it was built with `--pwa`. */
  pwa: boolean;
  sounds: Record<string, Sound | null>;
  /** A Google Fonts family. */
  font: string | null;
  /** The compiled rules, in base 64. */
  rules: string;
  /** The core in base 64, in a build with `--inline`. */
  core: string | null;
}

export interface Sound {
  /** In Hz. */
  notes: number[];
  /** Of each note, in seconds. */
  length: number;
  vary: number;
  wave: "sine" | "triangle" | "square" | "sawtooth" | "bell";
}
