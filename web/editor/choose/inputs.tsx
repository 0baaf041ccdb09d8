/** The inputs for what is chosen by seeing it or hearing it. */

import type { JSX } from "preact";
import type { Tones } from "../../generated/config.ts";
import { Speaker } from "../../player/sound.ts";
import { showModal } from "../dialogs/modal.tsx";
import { orTell } from "../dom.ts";
import { type InputProps, useDesign } from "../forms/context.ts";
import type { Design } from "../forms/design.ts";
import { Entry, Press } from "../forms/parts.tsx";
import { type Json, words } from "../forms/shapes.ts";
import { LanguageInput } from "../languages/inputs.tsx";
import { type Imported, importFile, withImported } from "../project/importing.ts";
import { toHex } from "../write/colours.ts";
import { library, type Shelf, type Skin } from "./library.ts";
import { pickPicture } from "./picker.tsx";
import { addressOf, Picture } from "./picture.tsx";
import { Skins, skinEdits } from "./skins.tsx";

const SHELVES: Record<string, Shelf> = {
  icon: "pictures",
  pictures: "pictures",
  scene: "scenes",
  backdrop: "backdrops",
};

export function chooserFor({
  path,
  shape,
}: InputProps): ((props: InputProps) => JSX.Element) | undefined {
  if (shape["x-input"] === "colour") return ColourInput;
  if ((path.at(-1) ?? "") in SHELVES) return PictureInput;
  if (path[0] === "sounds" && path.length === 2) return SoundInput;
  return { "game.language": LanguageInput, "look.skin": SkinInput, "look.font": FontInput }[
    path.join(".")
  ];
}

function keepIn({ project }: Design, file: Imported): string {
  const [contents, path] = withImported(project.contents, file);
  project.change(contents);
  return path;
}

function skinOf(design: Design): Skin | undefined {
  return library.skins.find(({ name }) => name === (design.at(["look", "skin"]) ?? "plain"));
}

function Upload({
  label,
  accept,
  set,
}: {
  label: string;
  accept: string;
  set: (path: string) => void;
}): JSX.Element {
  const design = useDesign();
  const take = (file?: File): unknown =>
    file && orTell(async () => set(keepIn(design, await importFile(file))))();
  return (
    <label class="upload">
      {label}
      <input
        type="file"
        accept={accept}
        onChange={({ currentTarget }) => take(currentTarget.files?.[0])}
      />
    </label>
  );
}

function PictureInput({ label, path, value, set }: InputProps): JSX.Element {
  const design = useDesign();
  const shelf = SHELVES[path.at(-1) ?? ""] ?? "pictures";
  const pick = (): void =>
    pickPicture({
      shelf,
      name: String(design.at([...path.slice(0, -1), "name"]) ?? design.project.title),
      language: String(design.at(["game", "language"]) ?? ""),
      files: design.project.contents,
      keep: (file) => keepIn(design, file),
      choose: (picture) => set(picture ?? (shelf === "scenes" ? false : undefined)),
    });
  return (
    <Press class="chosen" onClick={pick}>
      {value && <Picture icon={value} files={design.project.contents} shelf={shelf} />}
      {value ? "Change" : "Choose"} the {label.toLowerCase()}
    </Press>
  );
}

function SkinInput(): JSX.Element {
  const design = useDesign();
  const chosen = skinOf(design)?.name ?? "";
  const draw = (close: () => void): JSX.Element => (
    <Skins
      contents={design.project.contents}
      chosen={chosen}
      choose={(skin) => {
        design.edit(skinEdits(skin));
        close();
      }}
    />
  );
  return (
    <Press class="chosen" onClick={() => showModal("Choose a skin", draw, "wide")}>
      {words(chosen)}: see them all
    </Press>
  );
}

function ColourInput({ label, path, value, set }: InputProps): JSX.Element {
  const design = useDesign();
  const usual = skinOf(design)?.[path.at(-1) as "accent" | "text" | "background"];
  return (
    <div class="sentence">
      <input
        type="color"
        class="swatch"
        aria-label={label}
        value={toHex(String(value ?? usual)) ?? "#000000"}
        onChange={({ currentTarget }) => set(currentTarget.value)}
      />
      <Entry
        class="amount"
        label={`${label}, in writing`}
        text={String(value ?? "")}
        placeholder={usual}
        commit={(text) => set(text.trim() || undefined)}
      />
    </div>
  );
}

let hasFonts = false;

function FontInput({ value, set }: InputProps): JSX.Element {
  for (const family of hasFonts ? [] : library.fonts) {
    document.fonts.add(
      new FontFace(family, `url(fonts/${family.toLowerCase().replaceAll(" ", "-")}.woff2)`),
    );
  }
  hasFonts = true;
  return (
    <div class="sentence">
      <button type="button" aria-pressed={value === undefined} onClick={() => set(undefined)}>
        The skin's
      </button>
      {library.fonts.map((family) => (
        <button
          key={family}
          type="button"
          class="font"
          style={{ fontFamily: `"${family}"` }}
          aria-pressed={value === family}
          onClick={() => set(family)}
        >
          {family}
        </button>
      ))}
      <Entry
        label="Another font"
        placeholder="Another font's name"
        text={library.fonts.includes(String(value)) ? "" : String(value ?? "")}
        commit={(text) => set(text.trim() || undefined)}
      />
      <Upload label="Upload a font" accept=".woff2" set={set} />
    </div>
  );
}

const sounds: Record<string, Tones | string> = {};
const speaker = new Speaker({ sounds, music: null });

function hear(sound: Tones | string | undefined): void {
  if (!sound) return;
  sounds.sample = sound;
  speaker.set(0.8, false);
  speaker.play("sample");
}

function SoundInput({ label, path: [, key = ""], value, set }: InputProps): JSX.Element {
  const design = useDesign();
  const body = design.project.contents.files.get(String(value));
  const choice = (name: string, written: Json | undefined, tones?: Tones): JSX.Element => (
    <button
      key={name}
      type="button"
      aria-label={`${label}: ${name}`}
      aria-pressed={JSON.stringify(value) === JSON.stringify(written)}
      onClick={() => {
        hear(tones);
        set(written);
      }}
    >
      {name}
    </button>
  );
  const others = key === "music" ? [] : library.skins.filter((skin) => skin !== skinOf(design));
  return (
    <div class="sentence">
      {choice(key === "music" ? "None" : "The skin's", undefined, skinOf(design)?.sounds[key])}
      {others.map(({ name, sounds }) =>
        choice(words(name), sounds[key] as unknown as Json, sounds[key]),
      )}
      {key !== "music" && choice("Silent", false)}
      <Upload label="Upload a sound" accept=".mp3,.ogg,.m4a,.wav" set={set} />
      {/* biome-ignore lint/a11y/useMediaCaption: it is the author's own sound, and has no words. */}
      {body && <audio controls aria-label={label} src={addressOf(String(value), body)} />}
    </div>
  );
}
