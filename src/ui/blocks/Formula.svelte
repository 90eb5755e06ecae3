<script lang="ts">
  import { useHost } from '../host';

  const { tex, display = false }: { tex: string; display?: boolean } = $props();

  const host = useHost();

  function draw(element: HTMLElement): void {
    element.textContent = tex;
    host.drawMath(element, tex, display);
  }
</script>

<span class={['archivist-formula', { display }]} role="math" aria-label={tex} {@attach draw}></span>

<style>
  .display {
    display: block;
    padding: 4px;
    overflow: auto hidden;
    text-align: center;
  }

  /* SiYuan pushes a formula aside for a spacer that only its own renderer adds. */
  .display :global(.katex-display > .katex > .katex-html) {
    display: block;
  }
</style>
