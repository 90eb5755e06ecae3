import { t } from '../i18n';

/** A type that we do not know goes by SiYuan's own name for it. */
export function typeName(type: string): string {
  return t.maybe(`type.${type}`) ?? type.replace(/^Node/, '');
}
