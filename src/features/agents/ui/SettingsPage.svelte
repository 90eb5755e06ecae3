<script lang="ts">
  import type { Action } from '../../../actions/action';
  import { APP_ACTIONS, LARGEST_UPLOAD_MIB, SETTINGS_PATH } from '../../../actions/settings';
  import { isOn, keyOf, needsConfirmation } from '../../../actions/switches';
  import { isError } from '../../../common/errors';
  import { LEVELS, WORKSPACE_FILES } from '../../../kernel/access';
  import ConfirmButton from '../../../ui/ConfirmButton.svelte';
  import Failure from '../../../ui/Failure.svelte';
  import { useHost } from '../../../ui/host';
  import { currentLanguage } from '../../../ui/i18n';
  import { actionName } from '../../../ui/operations';
  import { overlays } from '../../../ui/overlay-state.svelte';
  import Placeholder from '../../../ui/Placeholder.svelte';
  import { clientConfiguration, type Connection } from './connection';
  import Row from './Row.svelte';
  import { SettingsState } from './settings-state.svelte';
  import { t } from './strings';
  import Switch from './Switch.svelte';

  const FLAGS = ['strict', 'trustClientPrompt', 'unrestrictedTemplates'] as const;

  const { actions, connection, close }: { actions: readonly Action[]; connection: Connection; close: () => void } =
    $props();

  const host = useHost();
  const page = new SettingsState(host.context.kernel);
  void page.load();

  const tools = $derived([...new Set(actions.map(({ tool }) => tool))]);
  const areas = $derived([...page.notebooks, { id: WORKSPACE_FILES, name: t('files') }]);

  function setLevel(area: string, value: string): void {
    const level = LEVELS.find((candidate) => candidate === value);
    page.change(({ permissions }) => (level ? (permissions[area] = level) : Reflect.deleteProperty(permissions, area)));
  }

  function setThreshold(input: HTMLInputElement): void {
    const size = input.valueAsNumber;
    if (input.reportValidity()) page.change((settings) => (settings.largeUploadMiB = size));
  }

  function copy(): void {
    host.copyText(clientConfiguration(connection));
    overlays.show({ text: t('copied') });
  }
</script>

<div class="archivist archivist-settings b3-dialog__content">
  {#if isError(page.error, 'record_damaged')}
    <Placeholder icon="TriangleAlert" text={t('damaged')} hint={t('damagedHint', { path: SETTINGS_PATH })}>
      <ConfirmButton class="b3-button b3-button--outline" note={() => t('resetNote')} onconfirm={() => page.reset()}>
        {t('reset')}
      </ConfirmButton>
    </Placeholder>
  {:else if page.error}
    <Failure error={page.error} onretry={() => page.load()} />
  {:else if page.settings}
    {const settings = $derived(page.settings)}
    <h2>{t('permissions')}</h2>
    <p class="archivist-muted">{t('permissionsHint')}</p>
    {#each areas as { id, name } (id)}
      <Row label={name} hint={id === WORKSPACE_FILES ? t('filesHint') : id}>
        <select
          class="b3-select"
          value={settings.permissions[id] ?? ''}
          onchange={(event) => setLevel(id, event.currentTarget.value)}
        >
          <option value="">{t('level.default')}</option>
          {#each LEVELS as level (level)}<option value={level}>{t(`level.${level}`)}</option>{/each}
        </select>
      </Row>
    {/each}

    <h2>{t('actions')}</h2>
    {#each tools as tool (tool)}
      {const own = $derived(actions.filter((action) => action.tool === tool))}
      <details>
        <summary>
          {t(`tool.${tool}`)}
          <span class="archivist-muted">
            {t('onCount', { on: own.filter((action) => isOn(settings, action)).length, all: own.length })}
          </span>
        </summary>
        {#each own as action (action.name)}
          <Switch
            label={actionName({ action: keyOf(action) })}
            hint="{action.name} · {currentLanguage() === 'en' ? action.description : t(`needs.${action.permission}`)}"
            badge={needsConfirmation(action) ? t('asks') : undefined}
            on={isOn(settings, action)}
            onchange={(on: boolean) => page.change((next) => (next.actions[keyOf(action)] = on))}
          />
        {/each}
      </details>
    {/each}
    <details>
      <summary>{t('app')}</summary>
      <p class="archivist-muted">{t('appHint')}</p>
      {#each APP_ACTIONS as name (name)}
        <Switch
          label={t(`app.${name}`)}
          on={settings.appActions[name] ?? true}
          onchange={(on: boolean) => page.change((next) => (next.appActions[name] = on))}
        />
      {/each}
    </details>

    <h2>{t('safeguards')}</h2>
    {#each FLAGS as flag (flag)}
      <Switch
        label={t(flag)}
        hint={t(`${flag}Hint`)}
        on={settings[flag]}
        onchange={(on: boolean) => page.change((next) => (next[flag] = on))}
      />
    {/each}
    <Row label={t('largeUpload')} hint={t('largeUploadHint')}>
      <input
        type="number"
        class="b3-text-field"
        required
        min="1"
        max={LARGEST_UPLOAD_MIB}
        value={settings.largeUploadMiB}
        onchange={(event) => setThreshold(event.currentTarget)}
      />
    </Row>

    <h2>{t('client')}</h2>
    <p class="archivist-muted">{t('clientHint')}</p>
    <pre>{clientConfiguration({ ...connection, token: '••••••••' })}</pre>
    <button type="button" class="b3-button b3-button--outline" onclick={copy}>{t('copy')}</button>
  {:else}
    <Placeholder icon="Refresh" text={t('loading')} />
  {/if}
</div>
<div class="archivist b3-dialog__action">
  <button type="button" class="b3-button b3-button--text" onclick={close}>{t('done')}</button>
</div>

<style>
  .archivist-settings {
    max-height: 70vh;
    overflow: auto;
    word-break: normal;
  }

  h2 {
    margin: 20px 0 4px;
    font-size: 1.1em;
  }

  h2:first-child {
    margin-top: 0;
  }

  p {
    margin: 0 0 6px;
  }

  details {
    border-bottom: 1px solid var(--b3-border-color);
  }

  summary {
    padding: 8px 0;
    cursor: pointer;
  }

  input {
    width: 80px;
  }

  pre {
    margin: 0 0 10px;
    padding: 10px;
    border-radius: var(--b3-border-radius);
    background: var(--b3-theme-background);
    font: 12px / 1.5 var(--b3-font-family-code, monospace);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
