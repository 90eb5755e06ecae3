<script lang="ts">
  import { parseDocument, titleOf } from '../../src/blocks/document';
  import { inParallel } from '../../src/common/async';
  import { listFolder, readFile } from '../../src/kernel/files';
  import { listNotebooks } from '../../src/kernel/notebooks';
  import type { DemoHost } from './host.svelte';

  const { host }: { host: DemoHost } = $props();

  let documents = $state.raw<{ id: string; title: string; depth: number }[]>([]);

  async function documentsIn(folder: string, depth: number): Promise<typeof documents> {
    const { kernel } = host.context;
    const entries = await listFolder(kernel, folder);
    const found = await inParallel(
      entries.filter(({ name }) => name.endsWith('.sy')),
      async ({ name }) => {
        const root = parseDocument((await readFile(kernel, `${folder}/${name}`))!);
        const children = entries.some((entry) => entry.name === root.ID)
          ? await documentsIn(`${folder}/${root.ID}`, depth + 1)
          : [];
        return [{ id: root.ID, title: titleOf(root), depth }, ...children];
      },
    );
    return found.flat();
  }

  async function load(): Promise<void> {
    const notebooks = (await listNotebooks(host.context.kernel)).filter(
      ({ closed, encrypted }) => !closed && !encrypted,
    );
    documents = (await inParallel(notebooks, ({ id }) => documentsIn(`data/${id}`, 0))).flat();
    host.switchTo(documents.find(({ id }) => id === host.open?.id) ?? documents[0]);
  }

  $effect(() => {
    void load();
    return host.on('recorded', load);
  });
</script>

{#each documents as entry (entry.id)}
  <button
    class="fn__ellipsis"
    aria-current={entry.id === host.open?.id}
    style:padding-left="{12 + 12 * entry.depth}px"
    onclick={() => host.switchTo(entry)}
  >
    {entry.title}
  </button>
{/each}

<style>
  button {
    display: block;
    width: 100%;
    padding: 6px 12px;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: start;
    cursor: pointer;
  }

  [aria-current='true'] {
    background: var(--b3-list-hover);
  }
</style>
