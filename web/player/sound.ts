import type { Config, Sound } from "../generated/config.ts";

const LOUDEST = 0.32;
const ATTACK_SECONDS = 0.004;
/** The strength of each harmonic of a bell. */
const BELL = [0, 1, 0.35, 0.12, 0.2, 0.05];

/** Makes the game's sounds with Web Audio. */
export class Speaker {
  /** From 0 to 1. */
  volume = 0;
  private context: AudioContext | undefined;

  constructor(private readonly sounds: Config["sounds"]) {}

  play(name: string): void {
    const sound = this.sounds[name];
    // Browsers refuse sound until the player has touched the page.
    if (!sound || !this.volume || navigator.userActivation?.hasBeenActive === false) return;
    if (!("AudioContext" in window)) return;
    this.context ??= new AudioContext();
    if (this.context.state !== "running") this.context.resume().catch(() => {});
    const stray = 1 + sound.vary * (Math.random() * 2 - 1);
    for (const [index, pitch] of sound.notes.entries()) {
      const start = this.context.currentTime + index * sound.length;
      // Squared, since the ear hears ratios.
      playNote(this.context, sound, pitch * stray, start, LOUDEST * this.volume ** 2);
    }
  }
}

function playNote(
  context: AudioContext,
  sound: Sound,
  pitch: number,
  start: number,
  gain: number,
): void {
  const oscillator = context.createOscillator();
  oscillator.frequency.value = pitch;
  if (sound.wave === "bell") oscillator.setPeriodicWave(new PeriodicWave(context, { imag: BELL }));
  else oscillator.type = sound.wave;

  // A note that starts or stops at full strength clicks.
  const envelope = context.createGain();
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(gain, start + Math.min(ATTACK_SECONDS, sound.length / 2));
  envelope.gain.exponentialRampToValueAtTime(gain / 40, start + sound.length);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(start + sound.length);
}
