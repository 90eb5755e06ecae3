import type { Kernel } from '../../kernel/client';
import { type Rendering, renderText } from '../../kernel/templates';
import { askForFunctions } from './check';
import { type Answers, revealAnswers, withAnswers } from './language/answers';
import { detachFromSource } from './language/document-attributes';
import { readFields } from './language/fields';
import { FUNCTIONS } from './language/functions';
import { scanTags } from './language/tags';
import { assertWithinLimit } from './store';

/** Gives block DOM. Fields with no answer keep their declared values. */
export async function renderTemplate(
  kernel: Kernel,
  text: string,
  rendering: Rendering,
  answers: Answers = {},
): Promise<string> {
  assertWithinLimit(text.length);
  const answered = Object.keys(answers).length > 0;
  const filled = answered ? withAnswers(text, readFields(scanTags(text)).fields, answers) : text;
  const dom = await renderText(kernel, detachFromSource(filled), rendering);
  return answered ? revealAnswers(dom) : dom;
}

/**
 * The functions by which a template reaches beyond its own text: those that read blocks or run SQL, and any that are
 * newer than our list, since some of those call the network. A name that the kernel lacks keeps all of it from running.
 */
export async function farReachingFunctions(kernel: Kernel, text: string): Promise<string[]> {
  const called = scanTags(text).flatMap(({ tokens }) => tokens.filter(({ kind }) => kind === 'function'));
  const names = [...new Set(called.map((token) => token.text))];
  const newer = await askForFunctions(kernel, names.filter((name) => !FUNCTIONS.has(name)));
  return names.filter((name) => FUNCTIONS.get(name)?.group === 'group.blocks' || newer.has(name));
}
