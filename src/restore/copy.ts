import { BINDINGS, withAttributesOf } from '../blocks/attributes';
import { blockIds, newId, replaceIds } from '../blocks/ids';
import { type Block, mapNodes } from '../blocks/node';
import { LONGEST_TITLE, tidyTitle, withTitle } from '../blocks/title';

/** A version as a document of its own: new IDs throughout, and bound to no database row or flashcard. */
export function copyAsNewDocument(version: Block, title: string): Block {
  const renewed = replaceIds(version, new Map([...blockIds(version)].map((id) => [id, newId()])));
  const unbound = mapNodes(renewed, (node) => withAttributesOf(node, BINDINGS));
  // A daily note is found by such an attribute, and the copy is not one.
  const daily = Object.keys(unbound.Properties ?? {}).filter((name) => name.startsWith('custom-dailynote-'));
  // Before 3.8.9 a slash would make a level in the document's path.
  const plainTitle = Array.from(tidyTitle(title).replaceAll('/', '／')).slice(0, LONGEST_TITLE).join('');
  return withTitle(withAttributesOf(unbound, ['scroll', ...daily]), plainTitle);
}
