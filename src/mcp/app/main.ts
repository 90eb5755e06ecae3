import { applyDocumentTheme, applyHostStyleVariables, type McpUiHostContext } from '@modelcontextprotocol/ext-apps';
import { mount } from 'svelte';
import { currentLanguage, setLanguage } from '../../ui/i18n';
import Overlays from '../../ui/Overlays.svelte';
import type { Opening } from '../app-contract';
import { app, unwrap } from './connection';
import { ICON_SHEET } from './icons';
import Timeline from './Timeline.svelte';
import './theme.css';

function followHost({ theme, styles }: McpUiHostContext): void {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

const opening = new Promise<Parameters<typeof unwrap>[0]>((resolve, reject) => {
  app.addEventListener('toolresult', resolve);
  app.addEventListener('toolcancelled', () => reject(new DOMException('Cancelled.', 'AbortError')));
}).then((result) => unwrap(result) as Opening);

app.addEventListener('hostcontextchanged', followHost);

void app.connect().then(() => {
  const context = app.getHostContext() ?? {};
  followHost(context);
  setLanguage(context.locale ?? navigator.language);
  document.documentElement.lang = currentLanguage();
  document.body.insertAdjacentHTML('afterbegin', ICON_SHEET);
  mount(Timeline, { target: document.body, props: { opening } });
  mount(Overlays, { target: document.body });
});
