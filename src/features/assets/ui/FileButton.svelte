<!-- @component A button that asks for files, or for a folder. -->
<script lang="ts">
  import Icon from '../../../ui/Icon.svelte';

  interface Props {
    icon: string;
    label: string;
    folder?: boolean;
    onpick: (files: File[]) => unknown;
  }

  const { icon, label, folder = false, onpick }: Props = $props();

  let input: HTMLInputElement;

  function onchange(): void {
    const files = [...(input.files ?? [])];
    // Or picking the same files again would be no change.
    input.value = '';
    if (files.length > 0) onpick(files);
  }
</script>

<button type="button" class="b3-button b3-button--outline" onclick={() => input.click()}>
  <Icon name={icon} />{label}
</button>
<input bind:this={input} type="file" multiple webkitdirectory={folder} hidden {onchange} />
