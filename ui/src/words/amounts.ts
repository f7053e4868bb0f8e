const NUMBER = new Intl.NumberFormat('en');
const TIME = new Intl.DateTimeFormat('en', { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });

export function count(amount: number, noun: string): string {
  return `${NUMBER.format(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Such as 0:48 or 1:02:03. */
export function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const two = (part: number) => String(part % 60).padStart(2, '0');
  return minutes < 60 ? `${minutes}:${two(seconds)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

export function duration(ms: number): string {
  return ms < 60_000 ? `${Math.max(0.1, ms / 1000).toFixed(1)} s` : clock(ms);
}

export function moment(at: number): string {
  const day = DAY.format(at);
  return `${day === DAY.format(Date.now()) ? 'Today' : day}, ${TIME.format(at)}`;
}

export function dollars(cost: number): string {
  return cost < 0.005 ? 'under $0.01' : `$${cost.toFixed(2)}`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return count(bytes, 'byte');
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const BETWEEN_FACTS = ' · ';

/** The facts that apply, on one line. */
export function facts(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(BETWEEN_FACTS);
}
