<!-- @component Asks whether SiYuan's agent may do something. Closing it in any other way than by Allow is a no. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Question } from '../../../actions/action';
  import { withWarnings } from '../../../ui/wording';
  import { t } from './strings';

  /** By default SiYuan's agent stops waiting after two minutes, and nothing may be done once it has. */
  const PATIENCE = 100_000;

  interface Props {
    question: Question;
    /** Only the first answer counts. */
    answer: (allowed: boolean) => void;
    close: () => void;
  }

  const { question, answer, close }: Props = $props();

  onMount(() => {
    const timer = setTimeout(close, PATIENCE);
    return () => {
      clearTimeout(timer);
      answer(false);
    };
  });

  function decide(allowed: boolean): void {
    answer(allowed);
    close();
  }
</script>

<div class="archivist">
  <p class="b3-dialog__content">{withWarnings(question.summary, question.warnings)}</p>
  <div class="b3-dialog__action">
    <!-- It opens unasked, so a key that was meant for something else must not allow anything. -->
    <button
      type="button"
      class="b3-button b3-button--cancel"
      onclick={() => decide(false)}
      {@attach (button: HTMLElement) => button.focus()}
    >
      {t('decline')}
    </button>
    <div class="fn__space"></div>
    <button type="button" class="b3-button b3-button--text" onclick={() => decide(true)}>{t('allow')}</button>
  </div>
</div>

<style>
  p {
    margin: 0;
    white-space: pre-line;
    word-break: normal;
    overflow-wrap: anywhere;
  }
</style>
