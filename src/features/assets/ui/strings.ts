import en from '../../../../i18n/en/assets.json';
import zh from '../../../../i18n/zh-CN/assets.json';
import { translator } from '../../../ui/i18n';

export const t = translator(en, zh);
