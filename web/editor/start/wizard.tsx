import { type JSX, render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { accountOf, wishFor } from "../balance/pace.ts";
import { part, reason, showView } from "../dom.ts";
import { Stopped, WorkerClient } from "../engine/client.ts";
import { Press, Prose } from "../forms/parts.tsx";
import { type Contents, withFiles } from "../project/contents.ts";
import { settings } from "../storage/settings.ts";
import { type Answers, draftOf, UNANSWERED } from "./answers.ts";
import { STEPS } from "./questions.tsx";

type Done = (title: string, contents: Contents, news: string) => void;

const pacer = new WorkerClient(true);

/** Asks a few questions, and makes a paced game of the answers. They are kept until it is made. */
export function showWizard(done: Done): void {
  showView("wizard");
  render(<Wizard done={done} />, part("wizard"));
}

function Wizard({ done }: { done: Done }): JSX.Element {
  const [answers, setAnswers] = useState<Answers>(() => ({
    ...UNANSWERED,
    ...JSON.parse(settings.read("answers") ?? "{}"),
  }));
  const [step, setStep] = useState(0);
  const [isMaking, setIsMaking] = useState(false);
  const [refusal, setRefusal] = useState("");
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current
      ?.querySelector<HTMLElement>(step < 3 && !isMaking ? "input, textarea" : "h1")
      ?.focus();
    scrollTo(0, 0);
  }, [step, isMaking]);
  const change = (part: Partial<Answers>): void =>
    setAnswers((old) => {
      settings.write("answers", JSON.stringify({ ...old, ...part }));
      return { ...old, ...part };
    });
  const make = async (): Promise<void> => {
    setIsMaking(true);
    setRefusal("");
    try {
      const wish = wishFor(answers.length.trim() || UNANSWERED.length, answers.visits, true);
      const draft = await draftOf(answers);
      performance.mark("pace");
      const pacing = await pacer.ask("bots.pace", wish, draft);
      performance.mark("paced");
      done(
        answers.title.trim() || "My Game",
        withFiles(draft, pacing.files),
        [pacing.verdict, ...accountOf(pacing)].join(" "),
      );
      settings.write("answers", null);
      render(null, part("wizard"));
    } catch (error) {
      if (!(error instanceof Stopped)) setRefusal(reason(error));
      setIsMaking(false);
    }
  };
  const [question, Step] = STEPS[step] as (typeof STEPS)[0];
  const isLast = step === STEPS.length - 1;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isLast) make();
    else setStep(step + 1);
  };
  return (
    <main>
      <form ref={form} onSubmit={submit}>
        {isMaking ? (
          <>
            <h1 tabIndex={-1}>Making your game…</h1>
            <p>
              Bots are playing it, to find the prices that make it last {answers.length}. A game of
              days can take a minute.
            </p>
            <progress aria-label="Pacing" />
            <div class="actions">
              <Press onClick={() => pacer.stop()}>Stop</Press>
            </div>
          </>
        ) : (
          <>
            <p class="count">
              Step {step + 1} of {STEPS.length}. Any can be left as it is.
            </p>
            <h1 tabIndex={-1}>{question}</h1>
            <Step answers={answers} change={change} />
            <div class="onward">
              {refusal && (
                <p class="refusal" role="alert">
                  <Prose text={refusal} />
                </p>
              )}
              <Press onClick={() => (step > 0 ? setStep(step - 1) : showView("start"))}>Back</Press>
              {!isLast && (
                <Press class="plain" onClick={make}>
                  Skip the rest
                </Press>
              )}
              <button type="submit" class="main">
                {isLast ? "Make my game" : "Next"}
              </button>
            </div>
          </>
        )}
      </form>
    </main>
  );
}
