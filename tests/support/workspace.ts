import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { afterAll, beforeAll, test } from 'vitest';
import * as z from 'zod/mini';
import { RESOURCES, startSiyuan } from '../../demo/siyuan';
import { startStandIn } from '../../demo/stand-in/server';
import { serializeDocument } from '../../src/blocks/document';
import { sleep } from '../../src/common/async';
import { toBytes, toText } from '../../src/common/bytes';
import { catalog } from '../../src/catalog';
import { Kernel } from '../../src/kernel/client';
import { readDocument } from '../../src/kernel/documents';
import { readFile, writeFile } from '../../src/kernel/files';
import { indexDocuments, unindexDocuments } from '../../src/kernel/refresh';
import { flush } from '../../src/kernel/system';
import { nodeFiles } from '../../src/local/node';

const local = nodeFiles(createRequire(import.meta.url));

export const onSiyuan = RESOURCES !== undefined;

/** A test of what only SiYuan can do. On the stand-in it is skipped, with the reason. */
export function testOnSiyuan(name, needs, body) {
  test(name, (context) => (onSiyuan ? body(context) : context.skip(`needs SiYuan for ${needs}`)));
}

/** A fresh workspace for a test file: on the real SiYuan if there is one, and otherwise on the stand-in. */
export function useWorkspace(options = {}) {
  const workspace = new TestWorkspace();
  beforeAll(() => workspace.start(options));
  afterAll(() => workspace.running?.stop());
  return workspace;
}

export class TestWorkspace {
  running;
  kernel;
  notebook;

  async start(options) {
    this.running = await (onSiyuan ? startSiyuan(options) : startStandIn());
    this.kernel = new Kernel(this.running.url, this.running.token);
    this.notebook = await this.addNotebook('Notes');
  }

  api(route, body = {}) {
    return this.kernel.call(`/api/${route}`, body, z.any());
  }

  /** Calls an action, such as `timeline.list_nodes`, as a script would. */
  call(name, args = {}, kernel = this.kernel) {
    return catalog
      .find((action) => `${action.tool}.${action.name}` === name)
      .invoke({ kernel, caller: 'cli', local }, args);
  }

  /** Runs the built CLI. */
  cli(args, env = {}) {
    const options = {
      env: { ...process.env, SIYUAN_API_URL: this.running.url, SIYUAN_TOKEN: this.running.token, ...env },
      maxBuffer: 2 ** 30,
    };
    return new Promise((resolve) => {
      execFile(process.execPath, ['dist/cli.cjs', ...args], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  }

  async addNotebook(name) {
    return (await this.api('notebook/createNotebook', { name })).notebook.id;
  }

  /** Writes a tree as a document, as a sync would: over the one with its ID, or else into `folder`. Gives its ID. */
  async put(root, folder = `data/${this.notebook}`) {
    await flush(this.kernel);
    const path = (await this.read(root.ID).catch(() => undefined))?.path ?? `${folder}/${root.ID}.sy`;
    await writeFile(this.kernel, path, serializeDocument(root));
    await unindexDocuments(this.kernel, [path]);
    await indexDocuments(this.kernel, [path]);
    return root.ID;
  }

  async read(id) {
    await flush(this.kernel);
    return readDocument(this.kernel, id);
  }

  async readText(path) {
    const bytes = await readFile(this.kernel, path);
    return bytes && toText(bytes);
  }

  writeText(path, text) {
    return writeFile(this.kernel, path, toBytes(text));
  }

  /** So that a test need not wait for the lock of a writer that it has cut off. */
  async expireLock() {
    const owner = await this.readText('temp/archivist/lock');
    if (owner !== undefined) await this.writeDated('temp/archivist/lock', owner, Date.now() - 60_000);
  }

  async writeDated(path, text, time) {
    const form = new FormData();
    form.set('path', path);
    form.set('file', new Blob([text]));
    form.set('modTime', String(time));
    await this.kernel.request('POST', '/api/file/putFile', form);
  }

  async interrupted() {
    return (await this.call('recovery.list_operations')).operations.filter(({ state }) => state === 'interrupted');
  }

  /** The document's file as text, for comparing bytes. */
  async source(id) {
    return toText((await this.read(id)).bytes);
  }

  async sql(stmt) {
    await flush(this.kernel);
    return this.api('query/sql', { stmt });
  }

  /** Saves a named version of a document, and gives its tag. */
  async save(documentId, name = 'Before') {
    return (await this.call('timeline.create_node', { name, scope: 'document', documentId })).node.tag;
  }

  async changes(documentId, tag) {
    return (await this.call('timeline.compare_node', { documentId, tag, pageSize: 100 })).changes;
  }

  /** A document that had one content when its version was saved, and has another now. */
  async withHistory(before, after) {
    const documentId = await this.put(before);
    const tag = await this.save(documentId);
    await this.put({ ...after, ID: documentId, Properties: { ...after.Properties, id: documentId } });
    return { documentId, tag };
  }
}

/** File history and snapshots tell versions apart by the second. */
export const nextSecond = () => sleep(1010 - (Date.now() % 1000));

/** A connection to the same kernel that lets a test step in before each request. */
export function intercepted({ url, token }, before) {
  return new (class extends Kernel {
    async request(method, route, body, headers) {
      const fields =
        body instanceof FormData ? Object.fromEntries(body) : body?.startsWith('{') ? JSON.parse(body) : {};
      const send = () => super.request(method, route, body, headers);
      return (await before({ route, path: fields.path, file: fields.file, send })) ?? send();
    }
  })(url, token);
}
