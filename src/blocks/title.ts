import { ArchivistError } from '../common/errors';
import { withAttributes } from './attributes';
import { timestamp } from './ids';
import type { Block } from './node';

/** SiYuan's limit, in characters. */
export const LONGEST_TITLE = 512;

/** One line, without the invisible characters that SiYuan drops. The joiner inside an emoji stays. */
export function tidyTitle(text: string): string {
  return text
    .replace(/[\t\n\r\u2028\u2029]+/g, ' ')
    .replace(/[\p{Cc}\u200b\ufeff]/gu, '')
    .trim();
}

/** A title as the user gave it. SiYuan's own routes would silently cut it, or drop its slashes. */
export function checkTitle(text: string): string {
  const title = tidyTitle(text);
  if (title === '') throw new ArchivistError('invalid_arguments', 'A title cannot be empty.');
  if (title.includes('/')) {
    throw new ArchivistError(
      'invalid_arguments',
      `A title cannot hold "/", which separates the levels of a path. Use "／" in "${title}".`,
    );
  }
  if (Array.from(title).length > LONGEST_TITLE)
    throw new ArchivistError('limit_exceeded', `A title can have ${LONGEST_TITLE} characters at most. Shorten it.`);
  return title;
}

/** From SiYuan 3.8.10 the title can be rich text, which would win over the plain one. */
export function withTitle({ DocumentTitle, ...root }: Block, title: string): Block {
  return withAttributes(root, { title, 'custom-sy-title-empty': '', updated: timestamp() });
}

export function newDocument(
  id: string,
  title: string,
  blocks: readonly Block[],
  attributes: Readonly<Record<string, string>> = {},
): Block {
  // The kernel lists a document by the head of its file, so `Children` comes last.
  const root = { ID: id, Spec: '2', Type: 'NodeDocument', Properties: {}, Children: [...blocks] };
  return withTitle(withAttributes(root, { ...attributes, id, type: 'doc' }), title);
}
