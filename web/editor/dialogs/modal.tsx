import { type JSX, render } from "preact";
import { make, part } from "../dom.ts";

/** A dialog that lasts until it is closed. `draw` is given what closes it. */
export function showModal(
  title: string,
  draw: (close: () => void) => JSX.Element,
  className = "",
): void {
  const dialog = make("dialog", { className, ariaLabel: title });
  document.body.append(dialog);
  dialog.onclose = () => {
    // It may have been lent the notice.
    document.body.append(part("notice"));
    render(null, dialog);
    dialog.remove();
  };
  render(
    <>
      <div class="heading">
        <h2>{title}</h2>
        <button type="button" class="plain" aria-label="Close" data-close>
          ×
        </button>
      </div>
      {draw(() => dialog.close())}
    </>,
    dialog,
  );
  dialog.showModal();
  dialog.querySelector<HTMLElement>("[type=search]")?.focus();
}
