import type * as FileSystem from 'node:fs/promises';
import type * as Os from 'node:os';
import type * as Path from 'node:path';
import { ArchivistError } from '../common/errors';
import { createWhole, DiskFolder, type NodeModules, realPath } from './disk-folder';
import type { LocalFiles } from './files';

/** Node's `require`: the CLI's own, or the one that the desktop app puts on `window`. */
export type Require = (id: string) => unknown;

export function nodeFiles(require: Require): LocalFiles {
  const fs = require('node:fs/promises') as typeof FileSystem;
  const os = require('node:os') as typeof Os;
  const paths = require('node:path') as typeof Path;
  const resolve = (path: string): string => paths.resolve(path.trim().replace(/^~(?=$|[\\/])/, os.homedir()));
  const node = { fs: require('node:fs'), paths } as NodeModules;
  return {
    resolve,
    realPath: (path) => realPath(node, resolve(path)),
    folder: (path) => new DiskFolder(node, resolve(path)),
    async create(path, content) {
      if (/[\\/]\s*$/.test(path))
        throw new ArchivistError('invalid_arguments', `${path} is a folder. Add the name of the file to create.`);
      return { path: resolve(path), size: await createWhole(node, resolve(path), content) };
    },
    async read(path, limit) {
      try {
        const stats = await fs.stat(resolve(path));
        if (!stats.isFile()) throw new Error('it is not a file');
        if (stats.size <= limit) return await fs.readFile(resolve(path));
      } catch (error) {
        throw new ArchivistError('local_file_error', `Cannot read ${path}: ${(error as Error).message}.`);
      }
      throw new ArchivistError('limit_exceeded', `${path} is past the limit of ${limit / 2 ** 20} MiB.`);
    },
  };
}
