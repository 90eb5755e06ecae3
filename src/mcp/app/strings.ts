import en from '../../../i18n/en/app.json';
import zh from '../../../i18n/zh-CN/app.json';
import { translator } from '../../ui/i18n';

export const words = translator(en, zh);
