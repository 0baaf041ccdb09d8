/** The smallest pieces of a form. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { reason } from "../dom.ts";

interface EntryProps {
  label: string;
  text: string;
  placeholder?: string;
  class?: string;
  isLong?: boolean;
  /** If this throws, the text stays and the reason is shown under it. */
  commit: (text: string) => void;
  /** What may be written in place of the word before the cursor. */
  suggest?: (before: string) => [label: string, text: string][];
}

/** A line of text that counts once it is left, or Enter is pressed. One that is not changed writes nothing. */
export function Entry({
  label,
  text,
  placeholder,
  isLong,
  commit,
  suggest,
  ...rest
}: EntryProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState("");
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const latest = useRef(() => {});
  const finish = (): void => {
    latest.current = () => {};
    try {
      if (draft !== undefined && draft !== text) commit(draft);
      setDraft(undefined);
      setRefusal("");
    } catch (error) {
      setRefusal(reason(error));
    }
  };
  latest.current = finish;
  // A phone may leave the page, and a press in the game may close the form, with no blur.
  useEffect(() => {
    const flush = (): void => latest.current();
    addEventListener("visibilitychange", flush);
    return () => {
      removeEventListener("visibilitychange", flush);
      flush();
    };
  }, []);
  const cursor = input.current?.selectionStart ?? 0;
  const before = draft?.slice(0, cursor) ?? "";
  const complete = (word: string): void => {
    setDraft(before.replace(/[\w.]*$/, word) + (draft ?? "").slice(cursor));
    input.current?.focus();
  };
  const offers = draft === undefined ? [] : (suggest?.(before) ?? []);
  const Tag = isLong ? "textarea" : "input";
  return (
    <span class={`entry ${rest.class ?? ""}`}>
      <Tag
        ref={input}
        aria-label={label}
        aria-invalid={refusal !== ""}
        dir="auto"
        value={draft ?? text}
        placeholder={placeholder}
        autocomplete="off"
        onInput={(event: Event) => setDraft((event.target as HTMLInputElement).value)}
        onBlur={({ relatedTarget }: FocusEvent) =>
          input.current?.parentElement?.contains(relatedTarget as Node) || finish()
        }
        onKeyDown={(event: KeyboardEvent) => {
          if (event.key === "Enter" && !isLong && !event.isComposing) finish();
          if (event.key === "Escape") setDraft(undefined);
        }}
      />
      {offers.length > 0 && (
        <span class="offers">
          {offers.map(([name, word]) => (
            <button
              key={word}
              type="button"
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => complete(word)}
            >
              <code>{word}</code> {name}
            </button>
          ))}
        </span>
      )}
      {refusal && (
        <span class="refusal" role="alert">
          {refusal}
        </span>
      )}
    </span>
  );
}

export type Option = [value: string, label: string, group?: string];

interface MenuProps {
  label: string;
  value: string;
  options: Option[];
  choose: (value: string) => void;
}

/** A value that is not among the options is shown as it is written. */
export function Menu({ label, value, options, choose }: MenuProps): JSX.Element {
  const all: Option[] = options.some(([own]) => own === value)
    ? options
    : [[value, value], ...options];
  const draw = ([own, text]: Option): JSX.Element => (
    <option key={own} value={own}>
      {text}
    </option>
  );
  const groups = [...Map.groupBy(all, ([, , group]) => group)];
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      {groups.map(([group, own]) =>
        group ? (
          <optgroup key={group} label={group}>
            {own.map(draw)}
          </optgroup>
        ) : (
          own.map(draw)
        ),
      )}
    </select>
  );
}

interface PressProps {
  onClick: () => unknown;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

export function Press({ onClick, label, children, ...rest }: PressProps): JSX.Element {
  return (
    <button type="button" class={rest.class} aria-label={label} onClick={onClick}>
      {children}
    </button>
  );
}

export function Drop({ what, onClick }: { what: string; onClick: () => unknown }): JSX.Element {
  return (
    <Press class="plain" label={`Remove ${what}`} onClick={onClick}>
      ×
    </Press>
  );
}

/** One of the engine's sentences, in which backticks mark code. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text
        .split("`")
        .map((piece, index) => (index % 2 ? <code key={piece}>{piece}</code> : piece))}
    </>
  );
}
