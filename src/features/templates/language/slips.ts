import { type Problem, problemAt } from './problem';
import { checkSyntax } from './syntax';
import { OPEN, scanTags, type Tag } from './tags';

// Mistakes that the engine accepts, and then prints something that nobody wanted.

/** Stands in for each character of a tag or of code, so that positions stay as they are. */
export const BLANK = '\uFFFC';

const CODE = /^[ \t>]*(`{3,}|~{3,}(?!~)|\$\$)[^`$\n]*\n[^]*?(?:^[ \t>]*\1|(?![^]))|`[^`\n]+`/gm;
const DOUBLE_BRACES = /(?<![{\\^_])\{\{([^{}\n]+)\}\}(?!\})/g;
const TAKES_LAYOUT = /^(date|dateInZone|date_in_zone|toDate|mustToDate|\.Format)$/;

/** Longest first. Go spells a layout as one fixed moment: Monday 2 January 2006, 15:04:05. */
const LAYOUTS: Readonly<Record<string, string>> = {
  YYYY: '2006',
  yyyy: '2006',
  MMMM: 'January',
  dddd: 'Monday',
  MMM: 'Jan',
  ddd: 'Mon',
  YY: '06',
  yy: '06',
  MM: '01',
  DD: '02',
  dd: '02',
  HH: '15',
  hh: '03',
  mm: '04',
  ss: '05',
  M: '1',
  D: '2',
  d: '2',
};
const LAYOUT_PART = new RegExp(Object.keys(LAYOUTS).join('|'), 'g');
const FOREIGN_LAYOUT = /(?<![a-zA-Z])(YY|yy|MM|DD|dd|HH|hh|mm)[YyMDdHhmsT]*(?![a-zA-Z])|%[YmdH]/;

/** The text with its tags and its code blanked out: what SiYuan will read as Markdown, as it stands. */
export function proseOf(text: string, tags: readonly Tag[]): string {
  const parts = tags.map(({ from, to }, index) => text.slice(tags[index - 1]?.to, from) + BLANK.repeat(to - from));
  return (parts.join('') + text.slice(tags.at(-1)?.to)).replace(CODE, (code) => BLANK.repeat(code.length));
}

/** Only braces whose inside reads as a tag: `{{select …}}` is an embed block. */
export function findDoubleBraces(prose: string): Problem[] {
  return [...prose.matchAll(DOUBLE_BRACES)].flatMap(({ 0: written, 1: inside = '', index }) => {
    const fix = `${OPEN}${inside.trim()}}`;
    const tags = scanTags(fix);
    const first = tags[0]?.tokens[0];
    if (!first || !['field', 'variable', 'keyword', 'function'].includes(first.kind)) return [];
    // The rest of the template, which is not in view here, may settle these.
    const faults = checkSyntax(tags).filter(
      ({ type }) => !/^(missing_end|misplaced|unknown_(variable|field))$/.test(type),
    );
    if (faults.length > 0) return [];
    // Sprig's `title` needs an argument, so this is the variable as other apps spell it.
    const meant = fix === `${OPEN}title}` ? `${OPEN}.title}` : fix === `${OPEN}date}` ? undefined : fix;
    return problemAt({ from: index, to: index + written.length }, 'double_braces', written, meant);
  });
}

export function findDateLayouts(tags: readonly Tag[]): Problem[] {
  return tags.flatMap(({ tokens }) =>
    tokens.flatMap((token, index) => {
      const { kind, text } = token;
      if (kind !== 'string' || !TAKES_LAYOUT.test(tokens[index - 1]?.text ?? '') || !FOREIGN_LAYOUT.test(text))
        return [];
      // With no hour beside it `mm` may mean the month, and `MM` after an hour the minute.
      const ambiguous = /(?<!hh\W?|HH\W?)mm|(hh|HH)\W?MM|%/.test(text);
      const certain = !ambiguous && !/[a-zA-SU-Z]/.test(text.replace(LAYOUT_PART, ''));
      const fix = certain ? text.replace(LAYOUT_PART, (part) => LAYOUTS[part] ?? part) : undefined;
      return problemAt(token, 'date_layout', text, fix);
    }),
  );
}
