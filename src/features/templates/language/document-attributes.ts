import { newId } from '../../../blocks/ids';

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
