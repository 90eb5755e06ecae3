import en from '../../../i18n/en/agents.json';
import zh from '../../../i18n/zh-CN/agents.json';
import type { Question } from '../../actions/action';
import type { OperationSummary } from '../../journal/operations';
import { translator } from '../../ui/i18n';
import { describeOperation } from '../../ui/operations';
import { withWarnings } from '../../ui/wording';

const t = translator(en, zh);

/** What the user is to agree to, in their language. The plan's own sentence is English and says more, so it stays. */
export function describeQuestion({ action, subject, summary, localPath }: Question): string {
  const effect =
    t.maybe(`question.${action}`, { subject }) ?? describeOperation({ action, subject, summary } as OperationSummary);
  const local = localPath && t(localPath.reads ? 'readsLocally' : 'writesLocally', { path: localPath.path });
  return [...new Set([effect, summary, local])].filter(Boolean).join('\n');
}

/** For a client that shows only text. */
export function wholeQuestion(question: Question): string {
  return `${t('approvalInSiyuan')}\n\n${withWarnings(describeQuestion(question), question.warnings)}`;
}
