import { toMarkdown } from '../../src/blocks/markdown';
import { childBlocks } from '../../src/blocks/node';
import { TEMPLATES } from '../../src/kernel/templates';
import { Refused } from './disk';
import type { Routes } from './workspace';

const WORKSPACE = '/demo';
const HIDDEN = /(^|\/)\.|^([^/]+\/)?README\.md$/;

/** Rendering is left out: only SiYuan has the engine. */
export const templateRoutes: Routes = {
  'system/getWorkspaceInfo': () => ({ workspaceDir: WORKSPACE, siyuanVer: '3.7.3' }),
  'search/searchTemplate': ({ disk }, { k }) => ({
    templates: disk
      .under(TEMPLATES)
      .map(([file]) => ({ path: `${WORKSPACE}/${file}`, relativePath: file.slice(TEMPLATES.length + 1) }))
      .filter(({ relativePath }) => /\.md$/i.test(relativePath) && !HIDDEN.test(relativePath))
      .filter(({ relativePath }) =>
        k.split(/\s+/).every((word: string) => relativePath.slice(0, -3).toLowerCase().includes(word.toLowerCase())),
      ),
  }),
  'template/docSaveAsTemplate': (workspace, { id, name, overwrite }) => {
    const file = `${TEMPLATES}/${name}.md`;
    if (!overwrite && workspace.disk.get(file)) throw new Refused(1, '');
    workspace.disk.put(file, `${childBlocks(workspace.document(id)).map(toMarkdown).join('\n\n')}\n`);
  },
};
