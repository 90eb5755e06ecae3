import en from '../../../../i18n/en/exports.json';
import zh from '../../../../i18n/zh-CN/exports.json';
import { translator } from '../../../ui/i18n';

export const t = translator(en, zh);
