<script lang="ts">
  import { formatMoment } from '../../../ui/dates';
  import { type DeletedDocument, withDescendants } from '../../../versions/deleted';
  import type { BinDescriber } from '../bin';
  import Entry from './Entry.svelte';
  import { t } from './strings';

  interface Props {
    document: DeletedDocument;
    describer: BinDescriber;
    selected: boolean;
    onopen: () => void;
  }

  const { document, describer, selected, onopen }: Props = $props();

  let title = $state('…');
  const count = $derived(withDescendants(document).length - 1);

  $effect(() => {
    const { id } = document;
    describer.titleOf(id).then(
      (found) => (title = found),
      () => (title = id),
    );
  });
</script>

<Entry
  icon="File"
  {title}
  facts={[formatMoment(document.remains[0].time), count > 0 && t('descendants', { count })]}
  {selected}
  {onopen}
/>
