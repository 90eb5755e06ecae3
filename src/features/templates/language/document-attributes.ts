import { LIVE_STATE, unescapeStored } from '../../../blocks/attributes';
import { newId } from '../../../blocks/ids';
import { OPEN } from './tags';

/** The last line of a template that was saved from a document: `{: id="…" title="…" type="doc"}`. */
const DOCUMENT_LINE = /^\{: id="(\d{14}-[a-z0-9]{7})"(?=.* type="doc").*\}\s*(?![^])/m;

/**
 * The engine takes a reference to the source document for one inside the template, and points it at an ID that
 * nothing will have. With another ID on the template's last line, it leaves that reference alone.
 */
export function detachFromSource(text: string): string {
  const found = DOCUMENT_LINE.exec(text);
  const [line = '', id = ''] = found ?? [];
  const body = text.slice(0, found?.index);
  return found && body.includes(id) ? body + line.replace(id, newId()) : text;
}

const INHERITED = /^(icon|tags|title-img|name|alias|memo|bookmark|custom-(?!dailynote-).+)$/;

/** What a new document takes over from that line. The engine does not give it back, so a value with a tag is left out. */
export function documentAttributes(text: string): Record<string, string> {
  const [line = ''] = DOCUMENT_LINE.exec(text) ?? [];
  const attributes = [...line.matchAll(/ ([\w-]+)="([^"]*)"/g)]
    .map(([, name = '', value = '']) => [name, unescapeStored(value)] as const)
    .filter(([name, value]) => INHERITED.test(name) && !LIVE_STATE.includes(name) && !value.includes(OPEN));
  return Object.fromEntries(attributes);
}
