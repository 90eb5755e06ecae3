import type help from '../../../../i18n/en/template-help.json';

export type HelpKey = keyof typeof help;

/** All that SiYuan gives a template, as `.title` and so on. */
export const VARIABLES = ['title', 'id', 'name', 'alias'] as const;

/** Of what `queryBlocks` and `getBlock` give. */
export const BLOCK_FIELDS =
  'ID ParentID RootID Box Path HPath Name Alias Memo Tag Content FContent Markdown Length Type SubType IAL Created Updated'.split(
    ' ',
  );

/** The functions of SiYuan 3.7.3 with their arguments: Go's, Sprig's and its own. `!` marks one with a `must` twin. */
const GROUPS = {
  'group.date':
    'now, date layout time, dateInZone layout time zone, date_in_zone layout time zone, !dateModify offset time, ' +
    'date_modify offset time, must_date_modify offset time, !toDate layout text, parseTime text, ago time, ' +
    'duration seconds, durationRound duration, htmlDate time, htmlDateInZone time zone, unixEpoch time, ' +
    'Weekday time, WeekdayCN time, WeekdayCN2 time, ISOWeek time, ISOYear time, ISOMonth time, ISOWeekDate day time',
  'group.blocks':
    'queryBlocks sql values…, querySpans sql values…, querySQL sql, getBlock id, getHPathByID id, statBlock id',
  'group.text':
    'print values…, printf format values…, println values…, abbrev width text, abbrevboth offset width text, ' +
    'trunc length text, trim text, trimAll characters text, trimall characters text, trimPrefix prefix text, ' +
    'trimSuffix suffix text, upper text, lower text, title text, untitle text, swapcase text, snakecase text, ' +
    'camelcase text, kebabcase text, substr start end text, repeat count text, nospace text, initials text, ' +
    'wrap width text, wrapWith width break text, contains part text, hasPrefix prefix text, hasSuffix suffix text, ' +
    'quote texts…, squote texts…, cat texts…, indent width text, nindent width text, replace old new text, ' +
    'plural one many count, split separator text, splitn separator count text, splitList separator text, ' +
    'join separator list, runeCount text, wordCount text, markdown2text markdown, markdown2content markdown, hello',
  'group.pattern':
    '!regexMatch pattern text, !regexFind pattern text, !regexFindAll pattern text count, ' +
    '!regexReplaceAll pattern text new, !regexReplaceAllLiteral pattern text new, !regexSplit pattern text count, ' +
    'regexQuoteMeta text',
  'group.number':
    'add numbers…, add1 n, sub a b, mul numbers…, div a b, mod a b, max numbers…, biggest numbers…, min numbers…, ' +
    'pow base exponent, log n base, countif list operator threshold',
  'group.decimal':
    'addf numbers…, add1f n, subf numbers…, mulf numbers…, divf numbers…, maxf numbers…, minf numbers…, ceil n, ' +
    'floor n, round n digits, powf base exponent, logf n base, FormatFloat format n',
  'group.logic':
    'and values…, or values…, not value, eq a b…, ne a b, lt a b, le a b, gt a b, ge a b, default fallback value, ' +
    'empty value, coalesce values…, all values…, any values…, ternary yes no condition, deepEqual a b, fail message, ' +
    'call function values…',
  'group.list':
    'list values…, tuple values…, len value, index list positions…, !slice list start end, !append list value, ' +
    '!push list value, !prepend list value, !first list, !rest list, !last list, !initial list, !reverse list, ' +
    '!uniq list, !without list values…, !has value list, !compact list, !chunk size list, concat lists…, ' +
    'sortAlpha list, until count, untilStep start stop step, seq start step end',
  'group.dictionary':
    'dict key value…, get dict key, set dict key value, unset dict key, hasKey dict key, keys dicts…, values dict, ' +
    'pluck key dicts…, pick dict keys…, omit dict keys…, dig keys… fallback dict, !merge dicts…, ' +
    '!mergeOverwrite dicts…, !deepCopy value',
  'group.type':
    'toString value, toStrings list, atoi text, int value, int64 value, float64 value, toDecimal octal, ' +
    'typeOf value, typeIs type value, typeIsLike type value, kindOf value, kindIs kind value, semver text, ' +
    'semverCompare range version',
  'group.encoding':
    '!toJson value, !toPrettyJson value, !toRawJson value, !fromJson text, b64enc text, b64dec text, b32enc text, ' +
    'b32dec text, html text, js text, urlquery text, urlParse url, urlJoin dict',
  'group.path':
    'base path, dir path, clean path, ext path, isAbs path, osBase path, osDir path, osClean path, osExt path, ' +
    'osIsAbs path',
  'group.random':
    'randInt min max, randAlpha length, randAlphaNum length, randAscii length, randNumeric length, randBytes count, ' +
    'shuffle text, uuidv4',
  'group.crypto':
    'sha1sum text, sha256sum text, sha512sum text, adler32sum text, bcrypt text, htpasswd user password, ' +
    'encryptAES key text, decryptAES key text, derivePassword counter type password user site, genPrivateKey type, ' +
    'buildCustomCert certificate key, genCA name days, genCAWithKey name days key, ' +
    'genSelfSignedCert name ips hosts days, genSelfSignedCertWithKey name ips hosts days key, ' +
    'genSignedCert name ips hosts days ca, genSignedCertWithKey name ips hosts days ca key',
} as const satisfies Partial<Record<HelpKey, string>>;

export interface TemplateFunction {
  name: string;
  parameters: string;
  group: keyof typeof GROUPS;
}

export const FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries(GROUPS).flatMap(([group, usages]) =>
    usages.split(', ').flatMap((usage) => {
      const [plain = '', ...parameters] = usage.replace('!', '').split(' ');
      const twin = usage.startsWith('!') ? [`must${plain.charAt(0).toUpperCase()}${plain.slice(1)}`] : [];
      return [plain, ...twin].map((name) => [
        name,
        { name, parameters: parameters.join(' '), group } as TemplateFunction,
      ]);
    }),
  ),
);
