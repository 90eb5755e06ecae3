const TIME_FIELDS = /^(created|deleted|updated|modified)$/;

function isEmpty(value: unknown): boolean {
  return value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

function indent(text: string): string {
  return text.replaceAll('\n', '\n  ');
}

/** Any result as an indented list for people, with times readable and empty fields left out. */
export function listFields(value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => `- ${indent(listFields(item))}`).join('\n');
  if (typeof value !== 'object' || value === null) return String(value);
  const lines = Object.entries(value).flatMap(([name, field]: [string, unknown]) => {
    if (isEmpty(field)) return [];
    const isTime = TIME_FIELDS.test(name) && typeof field === 'number' && field > 1e11;
    const text = isTime ? new Date(field).toLocaleString('sv') : listFields(field);
    return typeof field === 'object' || text.includes('\n') ? `${name}:${indent(`\n${text}`)}` : `${name}: ${text}`;
  });
  return lines.join('\n');
}

/** Notes can hold control characters, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])\p{Cc}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}
