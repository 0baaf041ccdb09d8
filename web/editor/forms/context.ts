import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Design } from "./design.ts";
import type { Json, Path, Shape } from "./shapes.ts";

export const DesignContext = createContext<Design>(undefined as never);

export function useDesign(): Design {
  return useContext(DesignContext);
}

/** What every input of a form is given. */
export interface InputProps {
  label: string;
  path: Path;
  shape: Shape;
  value: Json | undefined;
  /** `undefined` takes the key out. */
  set: (value: Json | undefined) => void;
}
