import { invalidArguments } from '../../actions/schema';
import { LIVE_STATE } from '../../blocks/attributes';

export type AttributeValue = string | string[] | null;

const PLAIN = ['name', 'alias', 'memo', 'bookmark'];
const CUSTOM = /^custom-[a-z][a-z0-9-]*$/;

/** SiYuan stores an emoji as its code points, and any other icon as an address, which it puts into HTML as it is. */
export function toIcon(given: string): string {
  const icon = given.trim();
  if (/^[0-9a-f]{2,6}(-[0-9a-f]{2,6})*$/i.test(icon)) return icon.toLowerCase();
  if (icon === '' || (/\.\w+$|^api\/icon\//.test(icon) && !/["'<>`\\]|\.\./.test(icon))) return icon;
  if ([...new Intl.Segmenter().segment(icon)].length === 1 && /\p{Emoji}/u.test(icon))
    return Array.from(icon, (character) => character.codePointAt(0)?.toString(16)).join('-');
  throw invalidArguments(
    `"${given}" is no icon. Give an emoji, its code such as 1f4d4, or a file in the emojis folder.`,
  );
}

/** The title image is kept as CSS. */
function toCover(address: string): string {
  if (address === '') return '';
  if (!/^(https?:\/\/|\/?assets\/)[^"\\\n]+$/i.test(address))
    throw invalidArguments(
      `"${address}" is no cover. Give a path like assets/a.png or an http(s) address, without quotes or backslashes.`,
    );
  return `background-image:url("${address.replace(/^\//, '')}")`;
}

/** Attributes as the user names them, in the form that SiYuan stores. An empty value removes one. */
export function toStoredAttributes(given: Readonly<Record<string, AttributeValue>>): Record<string, string> {
  const entries = Object.entries(given).map(([spelled, anyValue]): [string, string] => {
    const name = spelled.trim().toLowerCase();
    const value = [anyValue ?? ''].flat().join().replace(/\r\n?/g, '\n').trim();
    if (name === 'icon') return [name, toIcon(value)];
    if (name === 'cover') return ['title-img', toCover(value)];
    if (name === 'tags') {
      const tags = value.split(/[,，]/).map((tag) => tag.trim().replace(/^#(.+?)#?$/, '$1'));
      return [name, [...new Set(tags)].filter(Boolean).join()];
    }
    if (LIVE_STATE.includes(name))
      throw invalidArguments(`SiYuan or a plugin keeps "${name}" in step with other files, so it cannot be set.`);
    if (PLAIN.includes(name) || CUSTOM.test(name)) return [name, value];
    throw invalidArguments(
      `"${spelled}" cannot be set. There are icon, cover, tags, ${PLAIN.join(', ')}, and custom- followed by a letter and then letters, digits or hyphens. For the title, use rename.`,
    );
  });
  return Object.fromEntries(entries);
}
