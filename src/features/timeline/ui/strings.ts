import en from '../../../../i18n/en/timeline.json';
import zh from '../../../../i18n/zh-CN/timeline.json';
import { formatMoment } from '../../../ui/dates';
import { translator } from '../../../ui/i18n';
import type { Version } from '../../../versions/version';

export const t = translator(en, zh);

export function kindOf({ source, scope }: Version): string {
  if (scope === 'legacy') return t('source.legacy');
  return t(source === 'named' && scope === 'global' ? 'source.global' : `source.${source}`);
}

/** Enough to tell a version from any other of its document. */
export function labelOf(version: Version): string {
  return `${version.name ?? kindOf(version)} · ${formatMoment(version.created)}`;
}
