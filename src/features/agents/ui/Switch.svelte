<script lang="ts">
  import Row from './Row.svelte';

  interface Props {
    label: string;
    hint?: string;
    badge?: string;
    on: boolean;
    onchange: (on: boolean) => void;
  }

  const { on, onchange, ...row }: Props = $props();
</script>

<Row {...row}>
  <input type="checkbox" class="b3-switch" checked={on} onchange={(event) => onchange(event.currentTarget.checked)} />
</Row>
