import en from '../../../../i18n/en/recovery.json';
import zh from '../../../../i18n/zh-CN/recovery.json';
import type { OperationSummary } from '../../../journal/operations';
import { translator } from '../../../ui/i18n';

export const t = translator(en, zh);

/** The journal's own summary is English. Other languages word it from the action and its subject. */
export function describeOperation({ action = '', subject = '', summary }: OperationSummary): string {
  return t('operation', { summary, subject, action: t.maybe(`action.${action}`) ?? action });
}
