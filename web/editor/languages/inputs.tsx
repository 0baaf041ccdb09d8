/** The menu of languages, and the boxes for a name's plural forms. */

import type { JSX } from "preact";
import { ownName } from "../../languages/choose.ts";
import { type InputProps, useDesign } from "../forms/context.ts";
import { Entry, Menu, type Option } from "../forms/parts.tsx";
import { tableOf, withKey } from "../forms/shapes.ts";

const OTHERS =
  "af bg bn ca cs cy da el et eu fa fi ga gl he hi hr hu id is lt lv ms nl no ro sk sl sr sv sw ta th tl uk ur vi";
const SAMPLES = [1, 2, 3, 5, 0, 11, 21, 100, 1.5, 1e6];

export function languageName(tag: string): string {
  const english = new Intl.DisplayNames("en", { type: "language" }).of(tag) ?? tag;
  return ownName(tag) === english ? english : `${english}: ${ownName(tag)}`;
}

export function languageOptions(ready: string[]): Option[] {
  const group = (tags: string[], name: string): Option[] =>
    tags
      .map((tag): Option => [tag, languageName(tag), name])
      .sort((a, b) => a[1].localeCompare(b[1]));
  const others = OTHERS.split(" ").filter((tag) => !ready.includes(tag));
  return [...group(ready, "Ready"), ...group(others, "You translate the interface")];
}

export function LanguageInput({ label, value, set }: InputProps): JSX.Element {
  const { languages } = useDesign().language;
  const tag = String(value ?? "en");
  return (
    <>
      <Menu label={label} value={tag} options={languageOptions(languages)} choose={set} />
      {!languages.includes(tag.split(/[-_]/)[0] ?? "") && (
        <p role="status">
          Its buttons are in English until you translate them, under Translations.
        </p>
      )}
    </>
  );
}

export function FormsInput({
  value,
  set,
  language,
}: Pick<InputProps, "value" | "set"> & { language?: string }): JSX.Element {
  const own = String(useDesign().at(["game", "language"]) ?? "en").replace("_", "-");
  const rules = new Intl.PluralRules(
    /^[a-z]{2,3}(-\w+)*$/i.test(language ?? own) ? (language ?? own) : "en",
  );
  const forms = tableOf(value);
  const write = (category: string, text: string): void => {
    const all = withKey(forms, category, text.trim() || undefined);
    set(Object.keys(all).length > 0 ? all : undefined);
  };
  return (
    <div class="rows">
      {[...Map.groupBy(SAMPLES, (number) => rules.select(number))].map(([category, numbers]) => {
        const label = `After ${numbers
          .slice(0, 2)
          .map((it) => it.toLocaleString("en"))
          .join(" or ")}`;
        return (
          <div key={category} class="sentence">
            <span class="after">{label}</span>
            <Entry
              label={label}
              text={String(forms[category] ?? "")}
              commit={(text) => write(category, text)}
            />
          </div>
        );
      })}
    </div>
  );
}
