import { mount } from 'svelte';
import { hostContext } from '../../src/ui/host';
import { setLanguage } from '../../src/ui/i18n';
import App from './App.svelte';
import { DemoHost } from './host.svelte';
import { SYMBOLS } from './symbols';
import './theme.css';

setLanguage(new URLSearchParams(location.search).get('lang') ?? navigator.language);
document.body.insertAdjacentHTML('afterbegin', `<svg hidden>${SYMBOLS}</svg>`);
const host = new DemoHost();
mount(App, { target: document.body, props: { host }, context: hostContext(host) });
