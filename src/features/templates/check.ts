import { decodeHTMLStrict } from 'entities/decode';
import { inParallel } from '../../common/async';
import type { Kernel } from '../../kernel/client';
import { indexedIds } from '../../kernel/documents';
import { exists } from '../../kernel/files';
import { findsAsset, hasFunction } from '../../kernel/templates';
import { detachFromSource } from './language/document-attributes';
import { readFields } from './language/fields';
import { type Problem, problemAt, type ProblemType } from './language/problem';
import { BLANK, findDateLayouts, findDoubleBraces, proseOf } from './language/slips';
import { checkSyntax } from './language/syntax';
import { scanTags } from './language/tags';

const REFERENCE = /(?:\(\(|siyuan:\/\/blocks\/|\sdata-id=")(\d{14}-[a-z0-9]{7})/dg;
const OWN_BLOCK = /(?<=\s)id="(\d{14}-[a-z0-9]{7})"/g;
const ASSET =
  /\]\(<(assets\/[^<>\n]+)>|\]\((assets\/(?:[^()"\n]|\([^()\n]*\))+?)(?: "[^"\n]*")?\)|(?:src|href)=["'](assets\/[^"'\n]+)/dg;

/** Asking about more names than this would make a check of a file that is no template at all take minutes. */
const MOST_FUNCTIONS_ASKED = 50;

/** Finds what is wrong with a template without running it. */
export async function findProblems(kernel: Kernel, text: string): Promise<Problem[]> {
  const tags = scanTags(text);
  const prose = proseOf(detachFromSource(text), tags);
  const asked = await Promise.all([
    dropNewerFunctions(kernel, checkSyntax(tags)),
    findDeadReferences(kernel, prose),
    findMissingAssets(kernel, prose),
  ]);
  return [...asked.flat(), ...findDoubleBraces(prose), ...findDateLayouts(tags), ...readFields(tags).problems];
}

/** Our list of functions is that of one SiYuan version, so the kernel has the last word. */
async function dropNewerFunctions(kernel: Kernel, problems: readonly Problem[]): Promise<Problem[]> {
  const isUnknown = ({ type }: Problem): boolean => type === 'unknown_function';
  const names = subjectsOf(problems.filter(isUnknown)).slice(0, MOST_FUNCTIONS_ASKED);
  const newer = await select(names, (name) => hasFunction(kernel, name));
  return problems.filter((problem) => !(isUnknown(problem) && newer.has(problem.subject)));
}

async function findDeadReferences(kernel: Kernel, prose: string): Promise<Problem[]> {
  const own = new Set([...prose.matchAll(OWN_BLOCK)].map(([, id]) => id));
  const suspects = suspectsIn(prose, REFERENCE, 'dead_reference').filter(({ subject }) => !own.has(subject));
  const alive = new Set(await indexedIds(kernel, subjectsOf(suspects)));
  return suspects.filter(({ subject }) => !alive.has(subject));
}

async function findMissingAssets(kernel: Kernel, prose: string): Promise<Problem[]> {
  const suspects = suspectsIn(prose, ASSET, 'missing_asset').filter(({ subject }) => !subject.includes(BLANK));
  const present = await select(subjectsOf(suspects), async (link) => {
    const paths = readingsOf(link).filter((path) => !path.split(/[\\/]/).includes('..'));
    for (const path of paths) if (await exists(kernel, `data/${path}`)) return true;
    return paths[0] !== undefined && findsAsset(kernel, paths[0]);
  });
  return suspects.filter(({ subject }) => !present.has(subject));
}

/** The files that a link may mean: `#` and `%` are also found in names. */
function readingsOf(link: string): string[] {
  const path = decodeHTMLStrict(link).replace(/\?.*/, '');
  const unescape = (text: string): string =>
    new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get('_') ?? text;
  return [...new Set([path, path.replace(/#.*/, '')].flatMap((reading) => [unescape(reading), reading]))];
}

/** A problem for the one group that took part in each match. */
function suspectsIn(prose: string, pattern: RegExp, type: ProblemType): Problem[] {
  return [...prose.matchAll(pattern)].map(({ indices }) => {
    const [from, to] = indices?.slice(1).find(Boolean) ?? [0, 0];
    return problemAt({ from, to }, type, prose.slice(from, to));
  });
}

function subjectsOf(problems: readonly Problem[]): string[] {
  return [...new Set(problems.map(({ subject }) => subject))];
}

async function select(subjects: readonly string[], holds: (subject: string) => Promise<boolean>): Promise<Set<string>> {
  const verdicts = await inParallel(subjects, holds);
  return new Set(subjects.filter((_, index) => verdicts[index]));
}
