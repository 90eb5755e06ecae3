<!-- @component A destructive button. The first click plans and says what would happen; the second commits that plan. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { isError } from '../../common/errors';
  import ConfirmButton from '../../ui/ConfirmButton.svelte';
  import { withWarnings } from '../../ui/wording';
  import type { AppAction } from '../app-contract';
  import { type PlannedWrite, planWrite } from './connection';

  interface Props extends HTMLButtonAttributes {
    action: AppAction;
    args: Record<string, unknown>;
    /** What it will do, and afterwards what it did. */
    effect: (count: number) => string;
    done: (count: number) => string;
    /** What is shown is out of date. */
    onstale: () => unknown;
    children: Snippet;
  }

  const { action, args, effect, done, onstale, children, ...attributes }: Props = $props();

  let planned: PlannedWrite | undefined;

  function failed(error: unknown): never {
    if (isError(error, 'stale_change', 'state_changed', 'node_not_found')) onstale();
    throw error;
  }

  async function note(): Promise<string> {
    planned = await planWrite(action, args).catch(failed);
    return withWarnings(effect(planned.count), planned.warnings);
  }

  async function onconfirm(): Promise<void> {
    await planned?.commit(done(planned.count)).catch(failed);
    onstale();
  }
</script>

<ConfirmButton {...attributes} {note} {onconfirm}>{@render children()}</ConfirmButton>
