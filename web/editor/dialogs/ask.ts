import { part, prose, reason } from "../dom.ts";

interface Question {
  title: string;
  words: string;
  verb: string;
  /** What a line of text starts as, if one is asked for. */
  text?: string;
  /** If this throws, the dialog stays open and says why. */
  act: (text: string) => unknown;
}

/** Says whether it was answered, and not cancelled. */
export function askFor({ title, words, verb, text, act }: Question): Promise<boolean> {
  const dialog = part<HTMLDialogElement>("ask");
  const input = part<HTMLInputElement>("ask-text");
  part("ask-title").textContent = title;
  part("ask-words").replaceChildren(...prose(words));
  part("ask-yes").textContent = verb;
  part("ask-refusal").textContent = "";
  Object.assign(input, { hidden: text === undefined, value: text ?? "" });
  part("ask-form").onsubmit = async (event) => {
    event.preventDefault();
    try {
      await act(input.value.trim());
      dialog.close("yes");
    } catch (error) {
      part("ask-refusal").replaceChildren(...prose(reason(error)));
    }
  };
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

export function confirmed(title: string, words: string, verb: string): Promise<boolean> {
  return askFor({ title, words, verb, act: () => {} });
}
