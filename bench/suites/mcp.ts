import assert from 'node:assert/strict';
import * as b from '../../demo/build-blocks';
import { serializeDocument } from '../../src/blocks/document';
import { catalog } from '../../src/catalog';
import { writeFile } from '../../src/kernel/files';
import { indexDocuments } from '../../src/kernel/refresh';
import { flush } from '../../src/kernel/system';
import { allowAll, connect } from '../../tests/mcp/client';
import { type Bench, median, ROUNDS, time } from '../bench';
import { mixedBlocks, seededPick } from '../notes';

const MOST_OVERHEAD = 10;

export async function run({ running, kernel, context, notebook }: Bench): Promise<void> {
  const root = b.doc('Over MCP', ...mixedBlocks(seededPick(5), 200));
  const path = `data/${notebook.id}/${root.ID}.sy`;
  await writeFile(kernel, path, serializeDocument(root));
  await indexDocuments(kernel, [path]);
  await flush(kernel);
  await allowAll(kernel, [notebook.id]);

  const start = performance.now();
  const agent = await connect(running);
  await agent.client.listTools();
  console.log(
    `${'start the server and list its tools'.padEnd(46)}${(performance.now() - start).toFixed(0).padStart(6)} ms`,
  );

  const save = { name: 'Timed', scope: 'document', documentId: root.ID };
  const { node } = await agent.call('timeline.create_node', save);
  const calls = {
    'document.lookup': { id: root.ID },
    'document.get_doc': { id: root.ID },
    'timeline.list_nodes': { scope: 'document', documentId: root.ID },
    'timeline.compare_node': { documentId: root.ID, tag: node.tag },
    'timeline.create_node': save,
  };
  for (const [name, args] of Object.entries(calls)) {
    const action = catalog.find((candidate) => `${candidate.tool}.${candidate.name}` === name)!;
    const served: number[] = [];
    const direct: number[] = [];
    // In turns, so that both meet the same load.
    for (let round = 0; round < ROUNDS * 10; round++) {
      served.push(await time(async () => assert.ifError((await agent.call(name, args)).error), { rounds: 1 }));
      direct.push(await time(() => action.invoke(context, args), { rounds: 1 }));
    }
    const extra = median(served) - median(direct);
    const ms = (value: number) => `${value.toFixed(1)} ms`.padStart(9);
    console.log(
      `${`${name} over MCP`.padEnd(46)}${ms(median(served))}  ${'the action itself'.padEnd(26)}${ms(median(direct))}  ${extra.toFixed(1)} ms more  ${extra <= MOST_OVERHEAD ? 'meets' : 'MISSES'} ${MOST_OVERHEAD} ms`,
    );
  }
  await agent.client.close();
}
