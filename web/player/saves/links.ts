/** A save in the game's own address, by which it goes to another tab or device. */

import { generate } from "lean-qr/nano";
import { fromBase64 } from "../core.ts";
import { onOpen } from "../dialogs.ts";
import { find, inside, onPress } from "../dom.ts";
import { host } from "../host.ts";
import { showNotice } from "../notices.ts";
import type { Player } from "../player.ts";
import { storeOffer } from "./offer.ts";
import { isAsFar, LARGEST_SAVE } from "./transfer.ts";

/** What follows it never reaches the site's server. */
const MARK = "#save=";
/** The largest QR code holds a little more. */
const FITS_A_CODE = 2_900;

export async function linkTo(save: string): Promise<string> {
  const packed = new Blob([save]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // Chats end a link at some of base 64's signs.
  return (
    location.href.split("#")[0] +
    MARK +
    text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

async function unpack(text: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk: Uint8Array, rest): void {
      size += chunk.length;
      if (size > LARGEST_SAVE) rest.error();
      else rest.enqueue(chunk);
    },
  });
  const packed = new Blob([fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  return new Response(
    packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

export function bindSending(player: Player): void {
  const button = find("send");
  const sent = find("sent");
  const link = sent?.querySelector("input");
  const code = inside(sent, "code") as HTMLCanvasElement | undefined;
  // A file, or the editor's frame, has no address that another device could open.
  if (!button || !sent || !link || host().download || !location.protocol.startsWith("http")) return;
  button.hidden = false;
  onOpen("settings", () => sent.toggleAttribute("hidden", true));
  link.addEventListener("focus", () => link.select());
  onPress("send", async () => {
    link.value = await linkTo(player.session.snapshot());
    const fits = link.value.length <= FITS_A_CODE;
    code?.toggleAttribute("hidden", !fits);
    if (code && fits) generate(link.value).toCanvas(code, { off: [255, 255, 255] });
    sent.hidden = false;
    link.focus();
  });
}

/** Goes on from the save in the address, or offers it if the game here has come further. */
export async function takeCarriedSave(player: Player): Promise<void> {
  addEventListener("hashchange", () => location.hash.startsWith(MARK) && location.reload());
  if (!location.hash.startsWith(MARK)) return;
  const save = await unpack(location.hash.slice(MARK.length)).catch(() => "");
  history.replaceState(history.state, "", location.href.split("#")[0]);
  if (player.core.kinship(save) === undefined) return showNotice("bad-link");
  if (isAsFar(save, player.session.snapshot()) && player.replace(save, "import")) return;
  storeOffer(player.store, { notice: "carried-save", title: "", save });
}
