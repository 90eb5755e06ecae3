import { escapeAttribute, LIVE_STATE, withAttributesOf } from '../blocks/attributes';
import { blockIds, newId, replaceIds, timestamp } from '../blocks/ids';
import { type Block, mapNodes } from '../blocks/node';
import { LONGEST_TITLE } from '../blocks/title';

/** A version as a document of its own: new IDs throughout, and bound to no database row or flashcard. */
export function copyAsNewDocument(version: Block, title: string): Block {
  const bindings = LIVE_STATE.filter((name) => !name.includes('fold') && name !== 'tabs-active-id');
  const renewed = replaceIds(version, new Map([...blockIds(version)].map((id) => [id, newId()])));
  const { DocumentTitle, ...root } = mapNodes(renewed, (node) => withAttributesOf(node, bindings));
  // Before 3.8.9 a slash would make a level in the document's path.
  const plainTitle = Array.from(title.replaceAll('/', '／').replace(/\s+/g, ' ').trim())
    .slice(0, LONGEST_TITLE)
    .join('');
  // A daily note is found by such an attribute, and the copy is not one.
  const attributes = Object.entries(root.Properties ?? {}).filter(
    ([name]) => !/^custom-(dailynote-|sy-title-empty)/.test(name),
  );
  return {
    ...root,
    Properties: { ...Object.fromEntries(attributes), title: escapeAttribute(plainTitle), updated: timestamp() },
  };
}
