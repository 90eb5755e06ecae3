import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { copyPlugin, enablePlugin } from '../demo/install';
import { RESOURCES, startSiyuan } from '../demo/siyuan';
import { until } from '../src/common/async';
import { tolerate } from '../src/common/errors';
import { Kernel } from '../src/kernel/client';
import { flush } from '../src/kernel/system';
import { nodeFiles } from '../src/local/node';
import { SISYPHUS_CLI } from './bench';
import { copyNotebook, type LargeNotebook, writeLargeNotebook } from './notes';
import { installSisyphus } from './sisyphus';

// `npm run bench [-- <suite>…]`. BENCH_SCALE sizes the workspace, and each suite gets a fresh one.

if (!RESOURCES) {
  console.error("Times mean something only on the real kernel. Set SIYUAN_RESOURCES to SiYuan's resources folder.");
  process.exit(1);
}

const chosen = process.argv.slice(2);
for (const suite of chosen.length > 0 ? chosen : readdirSync('bench/suites').map((file) => file.replace(/\.ts$/, ''))) {
  const { run } = await import(`./suites/${suite}.ts`);
  console.log(`\n${suite}`);

  let notebook: LargeNotebook | undefined;
  const running = await startSiyuan({
    prepare(workspace) {
      const { BENCH_NOTES: notes, BENCH_SCALE: scale = 1 } = process.env;
      notebook = notes ? copyNotebook(notes, workspace) : writeLargeNotebook(workspace, Number(scale));
      copyPlugin(workspace);
      if (SISYPHUS_CLI) installSisyphus(SISYPHUS_CLI, workspace, notebook.id);
    },
  });
  try {
    const kernel = new Kernel(running.url, running.token);
    await enablePlugin(kernel);
    // Indexing a very large workspace takes longer than one request may.
    await until(() => flush(kernel).then(() => true, tolerate('kernel_unreachable')), 3_600_000);
    await run({
      running,
      kernel,
      context: { kernel, caller: 'cli', local: nodeFiles(createRequire(import.meta.url)) },
      notebook,
    });
  } finally {
    await running.stop();
  }
}
