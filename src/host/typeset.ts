import { ProtyleMethod } from 'siyuan';
import * as z from 'zod/mini';
import { until } from '../common/async';
import { parseJson } from '../common/json';

// SiYuan's renderers trust their input and rewrite the DOM around it. So they are only used to load their libraries.

interface Libraries {
  katex?: { render: (tex: string, element: HTMLElement, options: object) => void };
  hljs?: { getLanguage: (name: string) => unknown; highlight: (code: string, options: object) => { value: string } };
}

const LOAD_TIMEOUT = 10_000;
/** Highlighting more would freeze the window. */
const LONGEST_HIGHLIGHT = 50_000;

const libraries = window as unknown as Libraries;

async function load(name: keyof Libraries, sample: string, render: (element: Element) => void): Promise<void> {
  if (libraries[name]) return;
  const element = document.createElement('div');
  element.innerHTML = sample;
  render(element);
  await until(() => libraries[name] !== undefined, LOAD_TIMEOUT);
}

export async function drawMath(element: HTMLElement, tex: string, displayMode: boolean): Promise<void> {
  await load('katex', '<p><span data-subtype="math" data-content="x"></span> </p>', (sample) =>
    ProtyleMethod.mathRender(sample),
  );
  const macros = parseJson(window.siyuan.config?.editor.katexMacros ?? '', z.record(z.string(), z.string())) ?? {};
  if (element.textContent === tex)
    libraries.katex?.render(tex, element, { displayMode, macros, output: 'html', throwOnError: false, strict: false });
}

export async function highlightCode(element: HTMLElement, code: string, language: string): Promise<void> {
  if (language === '' || code.length > LONGEST_HIGHLIGHT) return;
  await load('hljs', '<div class="code-block"><div class="hljs" data-render="true"></div></div>', (sample) =>
    ProtyleMethod.highlightRender(sample),
  );
  const { hljs } = libraries;
  // highlight.js escapes the code, and adds only its own spans.
  if (element.textContent === code && hljs?.getLanguage(language))
    element.innerHTML = hljs.highlight(code, { language, ignoreIllegals: true }).value;
}
