import * as z from 'zod/mini';
import { serializeDocument } from '../../src/blocks/document';
import type { Block } from '../../src/blocks/node';
import { toBytes } from '../../src/common/bytes';
import { createNode } from '../../src/features/timeline/actions';
import type { Kernel } from '../../src/kernel/client';
import { writeFile } from '../../src/kernel/files';
import { indexDocuments, unindexDocuments, writeDatabase } from '../../src/kernel/refresh';
import { flush } from '../../src/kernel/system';
import * as b from '../build-blocks';
import { databaseBlock, databaseOf, row } from '../build-database';

/** A notebook with a deleted subtree, and a document that has lost a paragraph and had its database edited. */
export async function addSample(kernel: Kernel): Promise<string> {
  const { notebook } = await kernel.call(
    '/api/notebook/createNotebook',
    { name: 'Garden' },
    z.object({ notebook: z.object({ id: z.string() }) }),
  );
  const put = async (root: Block, ...parents: Block[]) => {
    const path = `data/${[notebook.id, ...parents.map(({ ID }) => ID), root.ID].join('/')}.sy`;
    await flush(kernel);
    await writeFile(kernel, path, serializeDocument(root));
    await unindexDocuments(kernel, [path]);
    await indexDocuments(kernel, [path]);
  };

  const seeds = databaseOf('Seeds', 'Plant', 'Sow', 'Bed');
  const [beans, kale] = [row('Beans', 'May', 'North'), row('Kale', 'March', 'South')];
  const lesson = b.p(
    'Last year the beans went in too early and a late frost took all of them. Wait until the nights stay above ten degrees, and keep ' +
      'a second tray on the windowsill, so that there is something to plant out if the first sowing fails again.',
  );
  const plan = b.doc('Planting plan', b.h(2, 'Spring'), lesson, databaseBlock(seeds.id));
  await writeDatabase(kernel, seeds.id, toBytes(JSON.stringify(seeds(beans, kale))));
  await put(plan);
  await createNode.run({ kernel, caller: 'panel' }, { name: 'Seeds ordered', scope: 'document', documentId: plan.ID });
  await writeDatabase(kernel, seeds.id, toBytes(JSON.stringify(seeds({ ...beans, cells: ['Beans', 'June', 'West'] }))));
  await put(b.replace(plan, lesson.ID));

  const greenhouse = b.doc(
    'Greenhouse',
    b.h(2, 'To build'),
    b.list(b.task(true, 'Level the ground'), b.task(false, 'Order the glass')),
  );
  await put(greenhouse);
  await put(b.doc('Costs', b.table(['Item', 'Price'], ['Frame', '420'], ['Glass', '310'])), greenhouse);
  await flush(kernel);
  await kernel.send('/api/filetree/removeDocByID', { id: greenhouse.ID });
  return plan.ID;
}
