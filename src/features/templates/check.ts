import { inParallel } from '../../common/async';
import { statAsset } from '../../kernel/assets';
import { type Kernel, tolerateRefusal } from '../../kernel/client';
import { indexedIds } from '../../kernel/documents';
import { exists } from '../../kernel/files';
import { hasFunction } from '../../kernel/templates';
import { spansIn } from '../../references/spans';
import { assetPathsOf } from '../../references/spelling';
import { detachFromSource } from './language/document-attributes';
import { readFields } from './language/fields';
import { type Problem, problemAt } from './language/problem';
import { BLANK, findDateLayouts, findDoubleBraces, proseOf } from './language/slips';
import { checkSyntax } from './language/syntax';
import { scanTags } from './language/tags';

const REFERENCE = /(?<=\(\(|siyuan:\/\/blocks\/|\sdata-id=")\d{14}-[a-z0-9]{7}/g;
const OWN_BLOCK = /(?<=\sid=")\d{14}-[a-z0-9]{7}/g;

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
  const own = new Set([...prose.matchAll(OWN_BLOCK)].map(([id]) => id));
  const suspects = [...prose.matchAll(REFERENCE)]
    .map(({ 0: id, index }) => problemAt({ from: index, to: index + id.length }, 'dead_reference', id))
    .filter(({ subject }) => !own.has(subject));
  const alive = new Set(await indexedIds(kernel, subjectsOf(suspects)));
  return suspects.filter(({ subject }) => !alive.has(subject));
}

async function findMissingAssets(kernel: Kernel, prose: string): Promise<Problem[]> {
  const suspects = spansIn(prose, 'markup')
    .filter(({ loads, absolute }) => loads && !absolute)
    .map(({ start, end }) => problemAt({ from: start, to: end }, 'missing_asset', prose.slice(start, end)))
    .filter(({ subject }) => !subject.includes(BLANK));
  const present = await select(subjectsOf(suspects), async (link) => {
    const paths = assetPathsOf(link);
    for (const path of paths) if (await exists(kernel, `data/${path}`)) return true;
    return paths[0] !== undefined && (await statAsset(kernel, paths[0]).catch(tolerateRefusal())) !== undefined;
  });
  return suspects.filter(({ subject }) => !present.has(subject));
}

function subjectsOf(problems: readonly Problem[]): string[] {
  return [...new Set(problems.map(({ subject }) => subject))];
}

async function select(subjects: readonly string[], holds: (subject: string) => Promise<boolean>): Promise<Set<string>> {
  const verdicts = await inParallel(subjects, holds);
  return new Set(subjects.filter((_, index) => verdicts[index]));
}
