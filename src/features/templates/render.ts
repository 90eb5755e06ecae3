import type { Kernel } from '../../kernel/client';
import { type Rendering, renderText } from '../../kernel/templates';
import { isVersion37 } from '../../kernel/workspace';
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
 * The functions by which a template reaches beyond its own text: those that read blocks or run SQL. From SiYuan 3.8
 * also any that we do not know, since it has added some that call the network.
 */
export async function farReachingFunctions(kernel: Kernel, text: string): Promise<string[]> {
  const mayBeNewer = !(await isVersion37(kernel));
  const called = scanTags(text).flatMap(({ tokens }) => tokens.filter(({ kind }) => kind === 'function'));
  return [...new Set(called.map((token) => token.text))].filter((name) => {
    const known = FUNCTIONS.get(name);
    return known ? known.group === 'group.blocks' : mayBeNewer;
  });
}
