import en from '../../i18n/en/operations.json';
import zh from '../../i18n/zh-CN/operations.json';
import type { OperationSummary } from '../journal/operations';
import { translator } from './i18n';

const t = translator(en, zh);

export function actionName({ action = '' }: Pick<OperationSummary, 'action'>): string {
  return t.maybe(`action.${action}`) ?? action;
}

/** The journal's own summary is English. Other languages word it from the action and its subject. */
export function describeOperation(operation: OperationSummary): string {
  const { subject, summary } = operation;
  return subject === undefined ? summary : t('operation', { summary, subject, action: actionName(operation) });
}

export function describeCaller({ by = 'panel' }: OperationSummary): string {
  return t(`by.${by}`);
}
