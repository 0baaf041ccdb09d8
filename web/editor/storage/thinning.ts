const ALWAYS_KEPT = 50;
const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/**
 * The places of the versions that can go, in a list of their times from the oldest. Before the
 * newest fifty, the first of each hour stays for two days, and the first of each day for good.
 */
export function outworn(times: number[]): number[] {
  const [newest, periods] = [times.at(-1) ?? 0, new Set<string>()];
  return times.slice(0, -ALWAYS_KEPT).flatMap((time, place) => {
    const length = newest - time < 2 * DAY ? HOUR : DAY;
    const period = `${length} ${Math.floor(time / length)}`;
    const isFirst = !periods.has(period);
    periods.add(period);
    return isFirst ? [] : [place];
  });
}
