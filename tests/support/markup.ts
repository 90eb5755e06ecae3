import * as b from '../../demo/build-blocks';
import { databaseBlock, databaseOf, row } from '../../demo/build-database';
import { toBytes } from '../../src/common/bytes';
import { writeOcrText } from '../../src/kernel/assets';
import { writeDatabase } from '../../src/kernel/refresh';

/** As HTML it makes an element and sets a flag. It also ends a string in SQL, JSON or YAML, and shows a second decoding. */
export const marked = (name) => `${name}'"><img src=x class=marker onerror=top.ran=1>&lt;`;

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" class="marker" onload="top.ran=1"><script>top.ran=1</script></svg>`;

export const assetPath = (name) => `assets/${marked(name)}.svg`;
const addressOf = (name) => `assets/${encodeURIComponent(marked(name))}.svg`;

/** Puts marked text wherever a user can type some. One document has a version, and another is deleted. */
export async function addMarkup(workspace) {
  const { kernel } = workspace;
  const notebook = await workspace.addNotebook(marked('Notebook'));
  for (const name of ['used', 'unused']) await workspace.writeText(`data/${assetPath(name)}`, SVG);
  await writeOcrText(kernel, assetPath('used'), marked('Ocr'));
  await workspace.writeText(
    `data/templates/${marked('Folder')}/${marked('Template')}.md`,
    `.action{/* ask text: ${marked('Field')} */}.action{$guest := "x"}Of .action{.title}\n\n<div>${marked('Block')}</div>\n\n.action{now | date \`YYYY ${marked('Slip')}\`}`,
  );

  const database = databaseOf(marked('Database'), 'Name', marked('Column'));
  const entry = row(marked('Row'), 'plain');
  const putRow = (cells) => writeDatabase(kernel, database.id, toBytes(JSON.stringify(database({ ...entry, cells }))));
  const paragraph = b.p('plain');
  const kept = [b.h(2, marked('Heading')), paragraph, databaseBlock(database.id)];
  const root = b.doc(marked('Title'), ...kept);
  await putRow(entry.cells);
  const documentId = await workspace.put(root, `data/${notebook}`);
  const tag = await workspace.save(documentId, marked('Version'));

  await putRow([marked('Row'), marked('Cell')]);
  const edited = b.edited(paragraph, b.p(marked('Text'), b.link(marked('Link'), 'https://example.invalid/')));
  await workspace.put(
    b.replace(
      root,
      paragraph.ID,
      b.withAttributes(edited, { memo: marked('Memo'), 'custom-note': marked('Attribute') }),
      b.block('NodeHTMLBlock', { Data: `<div>${marked('Html')}</div>` }),
      b.code('html', marked('Code')),
      b.p(b.image('picture', addressOf('used')), b.image('lost', addressOf('missing'))),
    ),
  );

  const deleted = await workspace.put(b.doc(marked('Deleted'), marked('Remains')), `data/${notebook}`);
  await workspace.call('document.remove', { id: deleted });
  return { notebook, documentId, blockId: paragraph.ID, tag };
}
