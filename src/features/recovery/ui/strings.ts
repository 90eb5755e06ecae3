import en from '../../../../i18n/en/recovery.json';
import zh from '../../../../i18n/zh-CN/recovery.json';
import { translator } from '../../../ui/i18n';

export const t = translator(en, zh);

export type RecoveryPage = 'bin' | 'recent' | 'activity';
