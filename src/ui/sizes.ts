import { currentLanguage } from './i18n';

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

export function formatSize(bytes: number): string {
  const step = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${(bytes / 1024 ** step).toLocaleString(currentLanguage(), { maximumSignificantDigits: 3 })} ${UNITS[step] ?? ''}`;
}
