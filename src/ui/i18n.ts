import en from '../../i18n/en/common.json';
import zh from '../../i18n/zh-CN/common.json';

type Values = Readonly<Record<string, string | number>>;

export interface Translate<Key extends string> {
  /** Fills in `{name}` placeholders. A string of the form `one|other` is chosen by `count`. */
  (key: Key, values?: Values): string;
  /** For a key that is made from data, and so may not exist. */
  maybe: (key: string, values?: Values) => string | undefined;
}

let language: 'en' | 'zh-CN' = 'en';

/** Called once, before anything is shown: SiYuan reloads the window when its language changes. */
export function setLanguage(code: string): void {
  language = code.startsWith('zh') ? 'zh-CN' : 'en';
}

export function currentLanguage(): string {
  return language;
}

/** Each feature has its own strings. The types see to it that Chinese has every key. */
export function translator<Key extends string>(
  english: Record<Key, string>,
  chinese: Record<NoInfer<Key>, string>,
): Translate<Key> {
  const maybe = (key: string, values: Values = {}): string | undefined => {
    const strings: Partial<Record<string, string>> = language === 'en' ? english : chinese;
    const forms = Object.hasOwn(strings, key) ? strings[key]?.split('|') : undefined;
    const form = values.count === 1 ? forms?.[0] : forms?.at(-1);
    return form?.replace(/\{(\w+)\}/g, (_, name: string) => values[name]?.toLocaleString(language) ?? '');
  };
  return Object.assign((key: Key, values?: Values) => maybe(key, values) ?? key, { maybe });
}

export const t = translator(en, zh);
