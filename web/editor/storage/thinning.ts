const ALWAYS_KEPT = 50;
const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const PRECIOUS_FOR = 30 * DAY;

/** Like `outworn`, but a version with text that the next one lost stays for a month, whatever follows. */
export function outwornVersions(versions: { at: number; isPrecious?: boolean }[]): number[] {
  const newest = versions.at(-1)?.at ?? 0;
  const ordinary = [...versions.entries()].filter(
    ([, { at, isPrecious }]) => !isPrecious || newest - at > PRECIOUS_FOR,
  );
  return outworn(ordinary.map(([, { at }]) => at)).flatMap((index) => ordinary[index]?.[0] ?? []);
}

/**
 * The places of the versions that can go, in a list of their times from the oldest. Before the
 * newest fifty, the first of each hour stays for two days, and the first of each day for good.
 */
export function outworn(times: number[]): number[] {
  const newest = times.at(-1) ?? 0;
  const periods = new Set<string>();
  return times.slice(0, -ALWAYS_KEPT).flatMap((time, index) => {
    const length = newest - time < 2 * DAY ? HOUR : DAY;
    const period = `${length} ${Math.floor(time / length)}`;
    const isFirst = !periods.has(period);
    periods.add(period);
    return isFirst ? [] : [index];
  });
}
