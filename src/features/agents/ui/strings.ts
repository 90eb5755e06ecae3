import en from '../../../../i18n/en/agents.json';
import zh from '../../../../i18n/zh-CN/agents.json';
import { translator } from '../../../ui/i18n';

export const t = translator(en, zh);
