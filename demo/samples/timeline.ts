import * as z from 'zod/mini';
import { serializeDocument } from '../../src/blocks/document';
import type { Block } from '../../src/blocks/node';
import { toBytes } from '../../src/common/bytes';
import { createNode } from '../../src/features/timeline/actions';
import type { Kernel } from '../../src/kernel/client';
import { writeFile } from '../../src/kernel/files';
import { indexDocuments, unindexDocuments } from '../../src/kernel/refresh';
import { flush } from '../../src/kernel/system';
import * as b from '../build-blocks';

const CHART = `<svg xmlns="http://www.w3.org/2000/svg" width="320" height="110" viewBox="0 0 320 110">
<rect width="320" height="110" rx="6" fill="#eef3fb"/>
<path d="M20 90 70 78l50-30 50 8 50-28 80-10" fill="none" stroke="#3575f0" stroke-width="3"/></svg>`;

/** The states that one document went through, each with the name that it was saved under. */
function sourdoughLog(): [Block, string | undefined][] {
  const intro = b.p(
    'A starter fed twice a day doubles in about ',
    b.mark('strong', 'six hours'),
    ' at room temperature.',
  );
  const chinese = b.p('面团在室温下发酵四个小时，然后放进冰箱过夜。');
  const feed = b.task(false, 'Feed the starter the night before');
  const doughs = b.table(
    ['Dough', 'Water', 'Salt', 'Rise'],
    ['White', '70%', '2%', '4 h'],
    ['Rye', '85%', '2%', '3 h'],
  );
  const script = b.code(
    'python',
    'def water(flour, hydration):\n    return flour * hydration\n\nprint(water(500, 0.70))',
  );
  const tip = b.callout(
    'Oven',
    'Keep the lid on for the first twenty minutes, so that the crust stays soft while the loaf rises.',
  );
  const source = b.p(
    'Ratios follow ',
    b.link("baker's percentages", 'https://example.org/percentages'),
    ', where flour is always 100%.',
  );
  const cooling = b.p('Let the loaf cool for an hour before cutting it.');
  const first = b.doc(
    'Sourdough log',
    b.h(2, 'Starter'),
    intro,
    chinese,
    b.list(feed, b.task(true, 'Buy rye flour'), b.task(false, 'Sharpen the blade')),
    b.h(2, 'Doughs'),
    source,
    doughs,
    b.formula('h = \\frac{m_{water}}{m_{flour}}'),
    script,
    b.h(2, 'Baking'),
    cooling,
    b.p(b.image('Rise over time', 'assets/rise.svg')),
    b.numbered('Shape the loaf', 'Proof it overnight', 'Score it and bake'),
    tip,
  );
  const edit = (root: Block, ...edits: [Block, Block][]) =>
    edits.reduce((tree, [old, next]) => b.replace(tree, old.ID, b.edited(old, next)), root);
  const second = edit(first, [
    source,
    b.p(
      'Ratios follow ',
      b.link("baker's percentages", 'https://example.org/bakers-math'),
      ', where flour is always 100%.',
    ),
  ]);
  const third = edit(
    second,
    [
      intro,
      b.p('A starter fed once a day doubles in about ', b.mark('strong', 'eight hours'), ' at room temperature.'),
    ],
    [chinese, b.p('面团在室温下发酵五个小时，然后放进冰箱过夜。')],
    [
      feed,
      {
        ...b.task(true),
        Children: [{ Type: 'NodeTaskListItemMarker', TaskListItemChecked: true }, ...(feed.Children?.slice(1) ?? [])],
      },
    ],
  );
  const fourth = edit(
    third,
    [
      doughs,
      b.table(
        ['Dough', 'Water', 'Salt', 'Rise'],
        ['White', '75%', '2%', '4 h'],
        ['Rye', '85%', '2%', '3 h'],
        ['Spelt', '65%', '2%', '3 h'],
      ),
    ],
    [
      script,
      b.code('python', 'def water(flour, hydration):\n    return round(flour * hydration)\n\nprint(water(500, 0.70))'),
    ],
  );
  const now = b.replace(b.replace(fourth, cooling.ID), tip.ID, cooling, b.p('Next time: try a cold oven start.'));
  return [
    [first, 'First bake'],
    [second, 'Checked the sources'],
    [third, 'Winter schedule'],
    [now, undefined],
  ];
}

/** Fills a throwaway workspace with a notebook that has a past. Gives the ID of the document to open first. */
export async function addSample(kernel: Kernel): Promise<string> {
  const created = await kernel.call(
    '/api/notebook/createNotebook',
    { name: 'Kitchen' },
    z.object({ notebook: z.object({ id: z.string() }) }),
  );
  await writeFile(kernel, 'data/assets/rise.svg', toBytes(CHART));
  const states = sourdoughLog();
  for (const [root, name] of [...states, [b.doc('Shopping', b.list('Flour', 'Salt')), undefined] as const]) {
    const path = `data/${created.notebook.id}/${root.ID}.sy`;
    await flush(kernel);
    await writeFile(kernel, path, serializeDocument(root));
    await unindexDocuments(kernel, [path]);
    await indexDocuments(kernel, [path]);
    if (name) await createNode.run({ kernel, caller: 'panel' }, { name, scope: 'document', documentId: root.ID });
  }
  return states[0]?.[0].ID ?? '';
}
