<!-- @component Picks a template, then asks for its fields and for whatever its children ask, with a preview throughout. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Failure from '../../../ui/Failure.svelte';
  import Form from '../../../ui/Form.svelte';
  import { useHost } from '../../../ui/host';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import Progress from '../../../ui/Progress.svelte';
  import { type Answers, withTitle } from '../language/answers';
  import { readFields } from '../language/fields';
  import { scanTags } from '../language/tags';
  import { nameOf } from '../paths';
  import { openTemplate, type Template } from '../store';
  import Fields from './Fields.svelte';
  import { Latest } from './latest.svelte';
  import { Library } from './library.svelte';
  import Preview from './Preview.svelte';
  import { reword, t } from './strings';

  interface Props {
    /** What the preview is rendered for. */
    documentId: string | undefined;
    /** Stands in for that document's title in the preview. */
    title?: string;
    submitLabel: string;
    use: (template: Template, answers: Answers) => Promise<unknown>;
    close: () => void;
    children?: Snippet<[Template]>;
  }

  const { documentId, title, submitLabel, use, close, children }: Props = $props();

  const { kernel } = useHost().context;
  const library = new Library(kernel);
  const paths = $derived(library.listing.value?.paths.filter(library.matches) ?? []);

  let pointed = $state('');
  const path = $derived(paths.includes(pointed) ? pointed : paths[0]);
  const opened = new Latest(() => {
    const wanted = path;
    return wanted === undefined ? undefined : () => openTemplate(kernel, wanted).catch(reword);
  });

  /** Set for the second step. */
  let picked = $state.raw<Template>();
  let answers = $state.raw<Answers>({});
  const shown = $derived(picked ?? opened.value);
  const failed = $derived([library.listing, opened].find(({ error }) => error));

  const fieldsOf = ({ text }: Template): ReturnType<typeof readFields>['fields'] => readFields(scanTags(text)).fields;
  const asksMore = (template?: Template): boolean => Boolean(children ?? (template && fieldsOf(template).length > 0));

  async function submit(): Promise<unknown> {
    // Read again, since Enter may come before the preview has caught up.
    const template = picked ?? (await openTemplate(kernel, path ?? '').catch(reword));
    if (picked ?? !asksMore(template)) return use(template, answers).catch(reword);
    picked = template;
    return false;
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    pointed = paths[paths.indexOf(path ?? '') + step] ?? pointed;
  }
</script>

{#key picked}
  <Form submitLabel={!picked && asksMore(shown) ? t('next') : submitLabel} disabled={!picked && !path} {submit} {close}>
    {#if picked}
      {@render children?.(picked)}
      {#if fieldsOf(picked).length > 0}<Fields fields={fieldsOf(picked)} bind:answers />{/if}
    {:else}
      <input
        class="b3-text-field"
        type="search"
        placeholder={t('searchTemplates')}
        aria-label={t('searchTemplates')}
        bind:value={library.query}
        {onkeydown}
      />
      <select
        size="6"
        aria-label={t('templates')}
        bind:value={() => path ?? '', (value) => (pointed = value)}
        ondblclick={(event) => event.currentTarget.form?.requestSubmit()}
        onkeydown={(event) => event.key === 'Enter' && event.currentTarget.form?.requestSubmit()}
      >
        {#each paths as other (other)}<option value={other}>{other.replace(/\.md$/i, '')}</option>{/each}
      </select>
    {/if}
    <div class="preview">
      {#if library.listing.value && !picked && !path}
        <Placeholder icon="Search" text={t(library.searching ? 'noMatch' : 'noTemplates')} />
      {:else if failed}
        <Failure error={failed.error} onretry={failed.refresh} />
      {:else if shown}
        {#key shown}<Preview
            text={title === undefined ? shown.text : withTitle(shown.text, title || nameOf(shown.path))}
            {documentId}
            {answers}
          />{/key}
      {:else}
        <Progress />
      {/if}
    </div>
  </Form>
{/key}

<style>
  select,
  .preview {
    border: 1px solid var(--b3-border-color);
    border-radius: var(--b3-border-radius);
    background: var(--b3-theme-background);
  }

  select {
    padding: 4px;
    color: inherit;
    font: inherit;
  }

  option {
    padding: 3px 8px;
    border-radius: var(--b3-border-radius);
  }

  option:checked {
    background: linear-gradient(var(--b3-theme-primary-lightest) 0 0), linear-gradient(var(--b3-theme-background) 0 0);
    background-color: var(--b3-theme-background);
    color: var(--b3-theme-on-background);
    -webkit-text-fill-color: var(--b3-theme-on-background);
  }

  .preview {
    display: flex;
    flex-direction: column;
    height: min(260px, 32vh);
    overflow: hidden;
  }
</style>
