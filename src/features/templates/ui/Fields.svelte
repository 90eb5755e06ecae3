<!-- @component Asks for a template's fields. One that is left alone gives no answer, and so keeps its default. -->
<script lang="ts">
  import type { Answers } from '../language/answers';
  import type { Field } from '../language/fields';
  import { t } from './strings';

  let { fields, answers = $bindable() }: { fields: readonly Field[]; answers: Answers } = $props();

  function answer({ name, kind, preset }: Field, value: string): void {
    const others = Object.entries(answers).filter(([other]) => other !== name);
    const cleared = value === '' && (kind !== 'text' || preset === undefined);
    answers = Object.fromEntries(cleared ? others : [...others, [name, value]]);
  }
</script>

<div class="fields">
  {#each fields as field (field.name)}
    {const given = $derived(Object.hasOwn(answers, field.name) ? answers[field.name] : undefined)}
    <label>
      <span class="archivist-muted">{field.label}</span>
      {#if field.kind === 'choice'}
        {const preset = $derived(field.choices.find((choice) => choice === field.preset) ?? '')}
        <select class="b3-select" bind:value={() => given ?? preset, (value) => answer(field, value)}>
          {#if preset === ''}<option value="">{field.preset || t('defaultValue')}</option>{/if}
          {#each field.choices as choice (choice)}<option>{choice}</option>{/each}
        </select>
      {:else}
        <input
          class="b3-text-field"
          type={field.kind}
          max={field.kind === 'date' ? '9999-12-31' : undefined}
          placeholder={field.preset === undefined ? t('defaultValue') : undefined}
          defaultValue={given ?? field.preset ?? (field.isToday ? new Date().toLocaleDateString('sv') : '')}
          oninput={(event) => answer(field, event.currentTarget.value)}
        />
      {/if}
    </label>
  {/each}
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(112px, 1fr));
    gap: 8px;
    width: 100%;
  }

  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: end;
    gap: 2px;
    overflow-wrap: anywhere;
  }

  input,
  select {
    box-sizing: border-box;
    height: 28px;
  }
</style>
