/** Asks for a Google font once the page has loaded, so that it can hold nothing up. */
export function loadFont(family: string): void {
  const add = (): void => {
    // The first version of the API leaves out a weight that a family lacks; css2 is strict.
    const query = new URLSearchParams({ family: `${family}:400,700`, display: "swap" });
    const href = `https://fonts.googleapis.com/css?${query}`;
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
    );
  };
  if (document.readyState === "complete") add();
  else addEventListener("load", () => setTimeout(add));
}
