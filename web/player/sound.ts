import type { Config, Tones } from "../generated/config.ts";

const LOUDEST = 0.32;
const ATTACK_SECONDS = 0.004;
/** The strength of each harmonic of a bell. */
const BELL = [0, 1, 0.35, 0.12, 0.2, 0.05];

/** Makes the game's tones with Web Audio, and plays its recordings. */
export class Speaker {
  /** From 0 to 1. */
  private volume = 0;
  private isMusicWanted = false;
  private context: AudioContext | undefined;
  /** By address. Elements, since a page that is opened from disk may fetch nothing. */
  private readonly recordings = new Map<string, HTMLAudioElement>();

  constructor(private readonly config: Pick<Config, "sounds" | "music">) {
    // Browsers refuse sound until the player has touched the page.
    addEventListener("click", () => this.keepMusic());
    addEventListener("visibilitychange", () => this.keepMusic());
  }

  set(volume: number, isMusicWanted: boolean): void {
    this.volume = volume;
    this.isMusicWanted = isMusicWanted;
    this.keepMusic();
  }

  private recording(address: string): HTMLAudioElement {
    const audio = this.recordings.get(address) ?? new Audio(address);
    this.recordings.set(address, audio);
    audio.volume = this.volume ** 2;
    return audio;
  }

  private canSound(): boolean {
    return this.volume > 0 && navigator.userActivation?.hasBeenActive !== false;
  }

  private keepMusic(): void {
    const { music } = this.config;
    if (!music) return;
    if (!this.canSound() || !this.isMusicWanted || document.hidden) {
      this.recordings.get(music)?.pause();
      return;
    }
    const audio = Object.assign(this.recording(music), { loop: true });
    audio.play().catch(() => {});
  }

  play(name: string): void {
    const sound = this.config.sounds[name];
    if (!sound || !this.canSound()) return;
    if (typeof sound === "string") {
      const audio = Object.assign(this.recording(sound), { currentTime: 0 });
      audio.play().catch(() => {});
      return;
    }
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
  sound: Tones,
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
