import { currentLanguage, t } from './i18n';

const DAY = 86_400_000;

export function formatTime(time: number): string {
  return new Date(time).toLocaleTimeString(currentLanguage(), { hourCycle: 'h23', hour: '2-digit', minute: '2-digit' });
}

/** The same as `toLocaleString`, which is too slow for a list of thousands. */
let moments: Intl.DateTimeFormat | undefined;

export function formatMoment(time: number): string {
  moments ??= new Intl.DateTimeFormat(currentLanguage(), {
    dateStyle: 'medium',
    timeStyle: 'medium',
    hourCycle: 'h23',
  });
  return moments.format(time);
}

/** The start of the local day that a time falls in. */
export function dayOf(time: number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

export function formatDay(time: number): string {
  const daysAgo = Math.round((dayOf(Date.now()) - dayOf(time)) / DAY);
  if (daysAgo === 0) return t('today');
  if (daysAgo === 1) return t('yesterday');
  return new Date(time).toLocaleDateString(currentLanguage(), {
    weekday: 'short',
    year: 'numeric',
    month: 'short',
    day: 'numeric',
  });
}
