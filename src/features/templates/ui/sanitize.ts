import purify from 'dompurify';
import { mediaUrl, safeStyle } from '../../../ui/blocks/safe';

const ALLOWED = {
  ALLOWED_TAGS: 'div span br img table colgroup col thead tbody tr th td svg use'.split(' '),
  ALLOWED_ATTR: [
    ...'class style src alt align colspan rowspan spellcheck xlink:href'.split(' '),
    ...'data-node-id data-type data-subtype data-sb-layout data-marker data-task'.split(' '),
  ],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

const EDITOR_CONTROLS = '.protyle-icons, .protyle-icon, .protyle-action__drag, .protyle-attr > *';

/**
 * Rendered block DOM as something that can only be looked at: nothing in it runs, or loads from outside the workspace.
 * Whatever would is shown as its source.
 */
export function sanitize(dom: string, origin: string): DocumentFragment | '' {
  // Nothing loads or runs in a parsed document.
  const { body } = new DOMParser().parseFromString(dom, 'text/html');
  const each = (selector: string, change: (element: HTMLElement) => void): void =>
    body.querySelectorAll<HTMLElement>(selector).forEach(change);
  const showSource = (element: Element, source: string | null): void => {
    const shown = body.ownerDocument.createElement('span');
    shown.className = 'archivist-inert';
    shown.textContent = source;
    element.replaceWith(shown);
  };

  each(EDITOR_CONTROLS, (control) => control.remove());
  each('protyle-html', (element) => showSource(element, element.getAttribute('data-content')));
  each('[data-content]', (element) => {
    element.textContent = element.getAttribute('data-content');
    element.className = element.dataset.subtype === 'math' ? 'archivist-formula' : 'archivist-inert';
    element.removeAttribute('data-type');
  });
  each('[src]', (element) => {
    const source = element.getAttribute('src') ?? '';
    const url = element.tagName === 'IMG' && !/^https?:|\.\.|%2e/i.test(source) && mediaUrl(source, origin);
    if (url) element.setAttribute('src', url);
    else showSource(element, source);
  });
  each('use', (use) => /^#icon\w+$/.test(use.getAttribute('xlink:href') ?? '') || use.remove());
  each('[style]', (element) => element.setAttribute('style', safeStyle(element.getAttribute('style') ?? '') ?? ''));
  each('[data-type~="block-ref"]:empty', (reference) => (reference.textContent = reference.dataset.id ?? ''));
  // SiYuan's styles need the attribute, and its editors must not find these blocks.
  each('[data-node-id]', (block) => (block.dataset.nodeId = ''));
  return purify.sanitize(body.innerHTML, { ...ALLOWED, RETURN_DOM_FRAGMENT: true }) ?? '';
}
