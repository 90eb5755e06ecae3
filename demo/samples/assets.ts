import * as z from 'zod/mini';
import { serializeDocument } from '../../src/blocks/document';
import { toBytes } from '../../src/common/bytes';
import { writeOcrText } from '../../src/kernel/assets';
import type { Kernel } from '../../src/kernel/client';
import { writeFile } from '../../src/kernel/files';
import { indexDocuments } from '../../src/kernel/refresh';
import * as b from '../build-blocks';

function landscape(hue: number, trees: number): string {
  const tree = (index: number) => `<path d="M${20 + ((index * 67) % 280)} ${130 + ((index * 13) % 50)}l-9 24h18z"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="320" height="210" viewBox="0 0 320 210">
  <rect width="320" height="210" fill="hsl(${hue} 60% 80%)"/><circle cx="${40 + (hue % 240)}" cy="50" r="22" fill="#fff8dc"/>
  <path d="M0 150 80 80l60 50 70-65 110 90v55H0z" fill="hsl(${hue} 30% 50%)"/>
  <g fill="hsl(${hue} 40% 22%)">${Array.from({ length: trees }, (_, index) => tree(index)).join('')}</g></svg>`;
}

/** A notebook with one of everything that the audit finds. Gives the ID of its document. */
export async function addSample(kernel: Kernel): Promise<string> {
  const reply = z.object({ notebook: z.object({ id: z.string() }) });
  const { notebook } = await kernel.call('/api/notebook/createNotebook', { name: 'Hiking' }, reply);
  const files = {
    'data/assets/ridge.svg': landscape(200, 30),
    'data/assets/ridge copy.svg': landscape(200, 30),
    'data/assets/lake.svg': landscape(160, 12),
    'data/assets/camp-2.svg': landscape(20, 18),
    'data/assets/blurred.svg': landscape(280, 44),
    'data/assets/letterhead.svg': landscape(50, 3),
    'data/assets/route.csv': `km,height\n${Array.from({ length: 150 }, (_, km) => `${km},${900 + ((km * 37) % 400)}`).join('\n')}`,
    'data/templates/Trip report.md': '![](assets/letterhead.svg)\n\n## Route\n\n## Weather\n',
    'history/2026-03-01-090000-clean/assets/summit.svg': landscape(330, 8),
  };
  for (const [path, text] of Object.entries(files)) await writeFile(kernel, path, toBytes(text));
  await writeOcrText(kernel, 'assets/ridge.svg', 'North ridge 2,140 m');

  const root = b.doc(
    'Three days on the ridge',
    b.p('We followed ', b.link('this route', 'assets/route.csv'), ' from the lake.'),
    b.p(b.image('The ridge', 'assets/ridge.svg'), b.image('The lake', './assets/lake.svg')),
    b.p('The way back looked the same.', b.image('The ridge again', 'assets/ridge%20copy.svg')),
    b.p(b.image('The summit', 'assets/summit.svg'), b.image('Our camp', 'assets/camp.svg')),
  );
  const path = `data/${notebook.id}/${root.ID}.sy`;
  await writeFile(kernel, path, serializeDocument(root));
  await indexDocuments(kernel, [path]);
  return root.ID;
}
