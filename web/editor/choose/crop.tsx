import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Press } from "../forms/parts.tsx";

interface CropProps {
  picture: ImageBitmap;
  /** Of what is cut out, in pixels. */
  size: [width: number, height: number];
  /** With nothing, the picture is wanted whole. */
  done: (cut?: Blob) => void;
}

/** Moves and zooms a picture behind a window, by dragging or by sliders. */
export function Crop({ picture, size: [width, height], done }: CropProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [view, setView] = useState({ zoom: 1, across: 0.5, down: 0.5 });
  const scale = Math.max(width / picture.width, height / picture.height) * view.zoom;
  const spareWidth = picture.width * scale - width;
  const spareHeight = picture.height * scale - height;
  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    context.imageSmoothingQuality = "high";
    context.clearRect(0, 0, width, height);
    context.drawImage(
      picture,
      -spareWidth * view.across,
      -spareHeight * view.down,
      picture.width * scale,
      picture.height * scale,
    );
  });
  const last = useRef({ x: 0, y: 0 });
  const drag = ({ buttons, clientX: x, clientY: y, type }: PointerEvent): void => {
    const pixel = width / (canvas.current?.clientWidth ?? width);
    const moved = (share: number, by: number, spare: number): number =>
      Math.min(1, Math.max(0, share - (by * pixel) / Math.max(spare, 1)));
    if (buttons && type === "pointermove") {
      setView({
        ...view,
        across: moved(view.across, x - last.current.x, spareWidth),
        down: moved(view.down, y - last.current.y, spareHeight),
      });
    }
    last.current = { x, y };
  };
  const slider = (key: keyof typeof view, label: string, min: number, max: number): JSX.Element => (
    <label>
      {label}
      <input
        type="range"
        min={min}
        max={max}
        step={0.01}
        value={view[key]}
        onInput={({ currentTarget }) => setView({ ...view, [key]: currentTarget.valueAsNumber })}
      />
    </label>
  );
  return (
    <div class="crop">
      <canvas
        ref={canvas}
        width={width}
        height={height}
        onPointerDown={drag}
        onPointerMove={drag}
      />
      {slider("zoom", "Zoom", 1, 5)}
      {slider("across", "Across", 0, 1)}
      {slider("down", "Down", 0, 1)}
      <div class="actions">
        <Press
          class="main"
          onClick={() => canvas.current?.toBlob((cut) => done(cut ?? undefined), "image/webp", 0.9)}
        >
          Use this part
        </Press>
        <Press onClick={() => done()}>Use all of it</Press>
      </div>
    </div>
  );
}
