import { cpSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as b from '../demo/build-blocks';
import { newId } from '../src/blocks/ids';
import type { Block } from '../src/blocks/node';
import { documentIdAt } from '../src/kernel/paths';

const WORDS =
  'the of river note garden method result window paper winter question archive 时间 笔记 方法 结果 河流 档案'.split(
    ' ',
  );

/** Gives numbers below a limit, the same ones for the same seed. */
export function seededPick(seed: number): (below: number) => number {
  let state = seed;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

export function sentence(pick: (below: number) => number, words = 8 + pick(20)): string {
  return Array.from({ length: words }, () => WORDS[pick(WORDS.length)]).join(' ');
}

/** Top-level blocks of mixed kinds that hold about this many blocks in all. */
export function mixedBlocks(pick: (below: number) => number, count: number): Block[] {
  const blocks: Block[] = [];
  for (let made = 0; made < count; made++) {
    const kind = pick(40);
    if (kind < 3) blocks.push(b.h(2 + pick(2), sentence(pick, 4)));
    else if (kind === 3) blocks.push(b.code('js', `const a = ${pick(99)};\nlog("${sentence(pick, 4)}");`));
    else if (kind === 4)
      blocks.push(
        b.table(['Name', 'Value'], [sentence(pick, 2), String(pick(99))], [sentence(pick, 2), String(pick(99))]),
      );
    else if (kind < 12) blocks.push(b.p(sentence(pick), b.mark('strong', sentence(pick, 2)), ` ${sentence(pick, 5)}`));
    else if (kind > 13) blocks.push(b.p(sentence(pick)));
    else {
      blocks.push(b.list(sentence(pick, 6), sentence(pick, 6), sentence(pick, 6)));
      made += 6;
    }
  }
  return blocks;
}

export interface LargeNotebook {
  id: string;
  documentIds: string[];
}

/**
 * Writes the usual large workspace into a folder before the kernel boots: for a scale of 1, a notebook of 5,000
 * documents in three levels (65 MB) and 20,000 assets. A tenth of those are unused, and some links lead nowhere.
 */
export function writeLargeNotebook(workspace: string, scale = 1): LargeNotebook {
  const pick = seededPick(7);
  const yesterday = new Date(Date.now() - 86_400_000);
  const write = (path: string, content: string) => {
    const file = join(workspace, 'data', path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    utimesSync(file, yesterday, yesterday);
  };
  const id = newId();
  write(`${id}/.siyuan/conf.json`, JSON.stringify({ name: 'Large', closed: false, sortMode: 15 }));

  const documentIds: string[] = [];
  const folders = [id];
  for (let index = 0; index < 5000 * scale; index++) {
    const images = Array.from({ length: 4 }, () => {
      const path = `assets/image-${newId()}.png`;
      if (pick(500) > 0) write(path, sentence(pick, 20 + pick(400)));
      return pick(10) > 0 ? [b.p(b.image('figure', path))] : [];
    });
    const cited = documentIds[pick(index + 1)];
    const root = b.doc(
      `${sentence(pick, 3)} ${index}`,
      ...mixedBlocks(pick, 38),
      ...images.flat(),
      b.p('See ', cited ? b.ref('this', cited) : 'nothing'),
    );
    const folder = folders[Math.floor(index / 20)];
    write(`${folder}/${root.ID}.sy`, JSON.stringify(root));
    folders.push(`${folder}/${root.ID}`);
    documentIds.push(root.ID);
  }
  return { id, documentIds };
}

/** Real notes instead: a notebook's folder, with any `assets` and `storage` in it. */
export function copyNotebook(folder: string, workspace: string): LargeNotebook {
  const id = newId();
  const data = join(workspace, 'data');
  for (const name of readdirSync(folder))
    cpSync(join(folder, name), join(data, ['assets', 'storage'].includes(name) ? '' : id, name), { recursive: true });
  mkdirSync(join(data, id, '.siyuan'), { recursive: true });
  writeFileSync(join(data, id, '.siyuan/conf.json'), JSON.stringify({ name: 'Notes', closed: false }));
  const files = readdirSync(join(data, id), { recursive: true, encoding: 'utf8' });
  return { id, documentIds: files.flatMap((file) => documentIdAt(`data/${id}/${file}`) ?? []) };
}
