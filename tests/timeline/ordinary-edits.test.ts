import { describe, expect } from 'vitest';
import { childBlocks, mapNodes, walkBlocks } from '../../src/blocks/node';
import { textOf } from '../../src/blocks/content';
import { testOnSiyuan, useWorkspace } from '../support/workspace';

// Each edit is made by SiYuan itself, on a document that SiYuan itself parsed.

const workspace = useWorkspace();

const markdown = (cited) => `
## Methods

Plain paragraph

Wandering paragraph

- [ ] Open task
- [X] Closed task

1. Outer item
   - Nested item
2. Second item

|Name|Value|
|---|---|
|cell one|cell two|

{{{col
Left column

Right column

}}}

\`\`\`python
if ready:
    go()
\`\`\`

$$
a^2 + b^2
$$

> [!NOTE]
> Callout body

Rich ((${cited} "cited")) with #tag# and $x<y$ here

Named paragraph
{: name="anchor" alias="a &amp; b" custom-owner="team"}
`;

async function create(title, text) {
  return workspace.api('filetree/createDocWithMd', { notebook: workspace.notebook, path: `/${title}`, markdown: text });
}

const withoutTimes = (root) =>
  mapNodes(root, ({ Properties, ...node }) => ({ ...node, Properties: { ...Properties, updated: '' } }));

/** Replaces text in a block's DOM and sends it back, as the editor does. */
async function retype(id, from, to) {
  const { dom } = await workspace.api('block/getBlockDOM', { id });
  expect(dom).toMatch(from);
  await workspace.api('block/updateBlock', { id, dataType: 'dom', data: dom.replaceAll(from, to) });
}

const EDITS = {
  'paragraph text': ({ find }) => retype(find('Plain'), 'Plain', 'Fancy'),
  'a block moved': ({ find }) => workspace.api('block/moveBlock', { id: find('Wandering'), previousID: find('Named') }),
  'a task ticked': ({ find }) =>
    workspace.api('block/updateTaskListItemMarker', { id: find('Open task', 'NodeListItem'), marker: 'X' }),
  'a nested list item': ({ find }) => retype(find('Nested'), 'Nested', 'Inner'),
  'a table cell': ({ find }) => retype(find('cell two', 'NodeTable'), 'cell two', 'cell 2'),
  'text in a column': ({ find }) => retype(find('Right'), 'Right', 'Second'),
  'code indentation': ({ find }) => retype(find('go()', 'NodeCodeBlock'), '    go()', '  go()'),
  'a formula': ({ find }) => retype(find('a^2', 'NodeMathBlock'), 'b^2', 'c^2'),
  'the text of a callout': ({ find }) => retype(find('Callout'), 'body', 'text'),
  'the kind of a callout': ({ find }) =>
    retype(find('Callout', 'NodeCallout'), 'data-subtype="NOTE"', 'data-subtype="TIP"'),
  'a paragraph with a reference, tag and formula': ({ find }) => retype(find('Rich'), 'here', 'there'),
  'a reference retargeted': ({ find, cited, documentId }) => retype(find('Rich'), cited, documentId),
  'a custom attribute': ({ find }) =>
    workspace.api('attr/setBlockAttrs', { id: find('Named'), attrs: { 'custom-owner': 'me "too"' } }),
  "a named block's text": ({ find }) => retype(find('Named'), 'Named paragraph', 'Renamed paragraph'),
  'the title': ({ documentId }) => workspace.api('filetree/renameDocByID', { id: documentId, title: 'Another title' }),
  'a block deleted': ({ find }) => workspace.api('block/deleteBlock', { id: find('cell two', 'NodeTable') }),
  'a block added': ({ find }) =>
    workspace.api('block/insertBlock', { previousID: find('Plain'), dataType: 'markdown', data: '- a\n- b' }),
  'an edit after the document was moved': async ({ find, documentId }) => {
    await workspace.api('filetree/moveDocsByID', {
      fromIDs: [documentId],
      toID: await workspace.addNotebook('Elsewhere'),
    });
    await retype(find('Plain'), 'Plain', 'Fancy');
  },
};

describe('is one change, restores to the earlier JSON and undoes to the earlier bytes', () => {
  let cited;
  for (const [name, edit] of Object.entries(EDITS)) {
    testOnSiyuan(name, 'its editing routes', async () => {
      cited ??= await create('Cited', 'Target');
      const documentId = await create(name, markdown(cited));
      const original = (await workspace.read(documentId)).root;
      const find = (text, type = 'NodeParagraph') => {
        let found;
        walkBlocks(original, (block) => block.Type === type && textOf(block).includes(text) && (found = block.ID));
        return found;
      };
      const tag = await workspace.save(documentId);
      await edit({ find, cited, documentId });
      const edited = await workspace.source(documentId);

      const changes = await workspace.changes(documentId, tag);
      expect(changes).toHaveLength(1);
      const { operationId } = await workspace.call('timeline.rollback_block', {
        documentId,
        tag,
        changeKey: changes[0].changeKey,
      });
      expect(withoutTimes((await workspace.read(documentId)).root)).toEqual(withoutTimes(original));

      await workspace.call('recovery.undo', { operationId });
      expect(await workspace.source(documentId)).toBe(edited);
    });
  }
});

testOnSiyuan('search, backlinks, the text of references and later edits follow a restore', 'SQL', async () => {
  const cited = await create('Source', 'Quotable sentence');
  const [quotable] = childBlocks((await workspace.read(cited)).root);
  const documentId = await create('Citing', `Keep\n\nzebra ((${quotable.ID} 'Quotable sentence'))`);
  const [keep, citing] = childBlocks((await workspace.read(documentId)).root);
  const [citedTag, tag] = [await workspace.save(cited), await workspace.save(documentId)];
  const backlinks = () => workspace.sql(`SELECT block_id FROM refs WHERE def_block_id = '${quotable.ID}'`);

  await workspace.api('block/deleteBlock', { id: citing.ID });
  await expect.poll(backlinks).toEqual([]);
  await workspace.call('timeline.rollback_document', { documentId, tag });
  expect(await backlinks()).toEqual([{ block_id: citing.ID }]);
  expect(await workspace.sql(`SELECT id FROM blocks WHERE type = 'p' AND content LIKE '%zebra%'`)).toEqual([
    { id: citing.ID },
  ]);

  await retype(keep.ID, 'Keep', 'Kept');
  expect(await workspace.source(documentId)).toMatch(/Kept.*zebra/s);

  await retype(quotable.ID, 'Quotable', 'Forgettable');
  await expect.poll(() => workspace.source(documentId)).toContain('Forgettable sentence');
  await workspace.call('timeline.rollback_document', { documentId: cited, tag: citedTag });
  await expect.poll(() => workspace.source(documentId)).toContain('Quotable sentence');
});

testOnSiyuan("a restored title reaches the children's paths", 'SQL', async () => {
  const documentId = await create('Parent', '');
  const child = await create('Parent/Child', '');
  const tag = await workspace.save(documentId);
  await workspace.api('filetree/renameDocByID', { id: documentId, title: 'Renamed' });
  const hPath = async () => (await workspace.sql(`SELECT hpath FROM blocks WHERE id = '${child}'`))[0].hpath;
  await expect.poll(hPath).toBe('/Renamed/Child');
  await workspace.call('timeline.rollback_document', { documentId, tag });
  await expect.poll(hPath).toBe('/Parent/Child');
});
