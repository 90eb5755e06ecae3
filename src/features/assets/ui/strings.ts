import en from '../../../../i18n/en/assets.json';
import zh from '../../../../i18n/zh-CN/assets.json';
import { currentLanguage, translator } from '../../../ui/i18n';

export const t = translator(en, zh);

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

export function formatSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  const value = bytes / 1024 ** power;
  return `${value.toLocaleString(currentLanguage(), { maximumFractionDigits: value < 100 ? 1 : 0 })} ${UNITS[power] ?? ''}`;
}
