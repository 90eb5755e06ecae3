import * as z from 'zod/mini';
import wording from '../../../i18n/en/template-problems.json';
import { type Action, defineRead, defineWrite } from '../../actions/action';
import { assertNamesNothingHidden } from '../../actions/guard';
import { paginate, pagingInput } from '../../actions/paging';
import { blockId, described, invalidArguments } from '../../actions/schema';
import { ArchivistError } from '../../common/errors';
import { renderSprig, searchTemplates } from '../../kernel/templates';
import { findProblems } from './check';
import { readFields } from './language/fields';
import { severityOf, withLines } from './language/problem';
import { scanTags } from './language/tags';
import { planNewDocument } from './new-document';
import { nameOf } from './paths';
import { findNewTarget, planDelete, planMove, planSave, planSaveDocument } from './plans';
import { renderTemplate } from './render';
import { assertMayRun, assertMayRunSprig, assertMaySave } from './restriction';
import { assertWithinLimit, openFile, openTemplate, placeOf, revisionOf } from './store';

const tool = 'file';

const path = described(z.string(), 'Relative to the templates folder, or absolute inside it.');
const markdown = described(z.string(), 'The text of the template.');
const overwrite = described(z.optional(z.boolean()), 'Replace a template that is there.');
const answers = described(z.optional(z.record(z.string(), z.string())), "Values for the template's fields, by name.");

export const listTemplates = defineRead({
  tool,
  name: 'list_templates',
  description: 'List the templates that SiYuan offers, by path.',
  permission: 'r',
  input: { query: described(z.optional(z.string()), 'Words that the path must have.'), ...pagingInput(20) },
  async run({ kernel }, input) {
    const found = await searchTemplates(kernel, input.query ?? '');
    const [listed, page] = paginate(
      found.sort((a, b) => (a.relativePath < b.relativePath ? -1 : 1)),
      input,
    );
    const data = listed.map((template) => ({
      ...template,
      name: nameOf(template.relativePath),
      readArgs: { action: 'read_template', path: template.path },
      renderArgsTemplate: { action: 'render', engine: 'template', id: '<doc-id>', path: template.path },
    }));
    return { data, ...page };
  },
  present: ({ data, total, page, pageCount }) =>
    [...data.map(({ relativePath }) => relativePath), `${total} in all; page ${page} of ${pageCount || 1}.`].join('\n'),
});

export const readTemplate = defineRead({
  tool,
  name: 'read_template',
  description: "Read a template's text, and the fields that it asks for.",
  permission: 'r',
  input: {
    path,
    offset: described(z._default(z.int().check(z.minimum(0)), 0), 'The first character to give.'),
    limit: described(z._default(z.int().check(z.minimum(1)), 8000), 'The most characters to give.'),
  },
  async run({ kernel }, { offset, limit, ...input }) {
    const template = await openTemplate(kernel, input.path);
    const characters = Array.from(template.text);
    const truncated = offset + limit < characters.length;
    return {
      ...(await placeOf(kernel, template.path)),
      markdown: characters.slice(offset, offset + limit).join(''),
      totalChars: characters.length,
      truncated,
      nextOffset: truncated ? offset + limit : undefined,
      revision: template.revision,
      fields: readFields(scanTags(template.text)).fields.map(({ value, isToday, ...field }) => field),
    };
  },
});

export const createTemplate = defineWrite({
  tool,
  name: 'create_template',
  description: 'Create a template, and any folders on its path.',
  permission: 'rw',
  input: { path, markdown, overwrite },
  async plan(context, input) {
    const { kernel } = context;
    await assertMaySave(context, input.markdown);
    return planSave(kernel, await findNewTarget(kernel, input.path, input.overwrite), input.markdown);
  },
});

export const updateTemplate = defineWrite({
  tool,
  name: 'update_template',
  description: "Replace a template's text. Its line ends, and the version before, are kept.",
  permission: 'rw',
  input: {
    path,
    markdown,
    revision: described(z.optional(z.string()), 'From read_template: refuse if the file has changed since.'),
  },
  async plan(context, input) {
    const { kernel } = context;
    await assertMaySave(context, input.markdown);
    const file = await openFile(kernel, input.path);
    if (input.revision !== undefined && input.revision !== revisionOf(file.bytes)) {
      const message = `${file.path} was changed elsewhere, so nothing was written. Read it again first.`;
      throw new ArchivistError('state_changed', message, { path: file.path });
    }
    return planSave(kernel, file, input.markdown);
  },
});

export const deleteTemplate = defineWrite({
  tool,
  name: 'delete_template',
  description: "Move a template to Archivist's trash.",
  permission: 'rwd',
  dangerous: true,
  input: { path },
  plan: ({ kernel }, input) => planDelete(kernel, input.path),
});

export const moveTemplate = defineWrite({
  tool,
  name: 'move_template',
  description: 'Rename or move a template or a folder of them. Daily-note settings follow.',
  permission: 'rw',
  input: { path, newPath: described(z.string(), 'Its path afterwards, or a folder ending in /.') },
  async plan({ kernel }, input) {
    // A hidden notebook's daily notes may use it too, and then the plan is refused. Warnings name notebooks.
    const plan = await planMove(kernel.unlimited, input.path, input.newPath);
    return kernel.access.hidesNotebooks ? { ...plan, warnings: [] } : plan;
  },
});

export const saveDocAsTemplate = defineWrite({
  tool,
  name: 'save_doc_as_template',
  description: "Save a document, or a heading's section, as a template.",
  permission: 'rw',
  input: {
    id: described(blockId, 'The document or heading.'),
    name: described(z.string(), 'The name of the template, which may have folders.'),
    overwrite,
  },
  plan: async ({ kernel }, input, stage) =>
    planSaveDocument(kernel, input.id, await findNewTarget(kernel, input.name, input.overwrite), stage),
});

export const createDocFromTemplate = defineWrite({
  tool,
  name: 'create_doc_from_template',
  description: 'Create a document from a template. If the template fails, nothing is created.',
  permission: 'rw',
  files: 'r',
  input: {
    path,
    parentID: described(blockId, 'The notebook or document to create it under.'),
    title: described(z.string(), 'Its title.'),
    answers,
  },
  async plan(context, input) {
    await assertMayRun(context, (await openTemplate(context.kernel, input.path)).text);
    return planNewDocument(context.kernel, input);
  },
});

export const render = defineRead({
  tool,
  name: 'render',
  description: 'Render a template file to block DOM, or a Sprig string to text.',
  permission: 'r',
  input: {
    engine: described(z._default(z.enum(['template', 'sprig']), 'template'), 'What to render.'),
    id: described(z.optional(blockId), 'For a file: the document that gives .title, .id, .name and .alias.'),
    path: described(z.optional(z.string()), 'For a file: the template.'),
    preview: described(
      z._default(z.boolean(), true),
      'With false, SiYuan saves a new copy of each database in the template, for the DOM to be inserted.',
    ),
    answers,
    template: described(z.optional(z.string()), 'For sprig: text with {{ }} in it.'),
  },
  async run(context, { engine, id, template, ...input }) {
    const { kernel, caller } = context;
    if (engine === 'sprig') {
      if (template === undefined) throw invalidArguments('The sprig engine needs template.');
      assertWithinLimit(template.length);
      await assertMayRunSprig(context, template);
      return { content: await renderSprig(kernel, template) };
    }
    if (id === undefined || input.path === undefined) throw invalidArguments('The template engine needs id and path.');
    const { text } = await openTemplate(kernel, input.path);
    const preview = input.preview || caller === 'agent';
    await assertMayRun(context, text);
    const content = await renderTemplate(kernel, text, { id, preview }, input.answers);
    await assertNamesNothingHidden(kernel, content);
    return { content };
  },
  present: ({ content }) => content,
});

export const checkTemplate = defineRead({
  tool,
  name: 'check_template',
  description: 'Find mistakes, dead references and missing assets in a template, without running it.',
  permission: 'r',
  input: { path },
  async run({ kernel }, input) {
    const { path: relativePath, text } = await openTemplate(kernel, input.path);
    const problems = withLines(text, await findProblems(kernel, text)).map((problem) => {
      const { line, type, subject, fix } = problem;
      return {
        line,
        message: wording[type].replace('{subject}', () => subject),
        type,
        severity: severityOf(problem),
        fix,
      };
    });
    return { relativePath, problems };
  },
  present: ({ relativePath, problems }) =>
    problems.map(({ line, severity, message }) => `${relativePath}:${line}: ${severity}: ${message}`).join('\n') ||
    'No problems.',
});

export const templateActions: readonly Action[] = [
  listTemplates,
  readTemplate,
  createTemplate,
  updateTemplate,
  deleteTemplate,
  moveTemplate,
  saveDocAsTemplate,
  createDocFromTemplate,
  render,
  checkTemplate,
];
