import { assetRoutes } from './assets';
import { Refused } from './disk';
import { documentRoutes } from './documents';
import { fileRoutes } from './files';
import { historyRoutes } from './history';
import { repoRoutes } from './repo';
import { templateRoutes } from './templates';
import { treeRoutes } from './tree';
import { Raw, type Routes, type Workspace } from './workspace';

/** These act on caches and windows, which the stand-in does not have. */
const IDLE = [
  'sqlite/flushTransaction',
  'transactions/clearHistory',
  'ui/reloadProtyle',
  'ui/reloadFiletree',
  'ui/reloadAttributeView',
  'av/getAttributeView',
];

const ALLOWED_WHEN_READ_ONLY = /^(system|broadcast)\/|\/(get|ls|read|check|searchRepoFile)/;

const routes: Routes = {
  ...Object.fromEntries(IDLE.map((route) => [route, () => undefined])),
  'system/currentTime': () => Date.now(),
  'system/getConf': ({ readOnly, repoKey }) => ({ conf: { readonly: readOnly, repo: { key: repoKey } } }),
  'broadcast/postMessage': (workspace, { channel, message }) => ({
    channel: { name: channel, count: workspace.broadcast(channel, message) },
  }),
  ...fileRoutes,
  ...documentRoutes,
  ...historyRoutes,
  ...repoRoutes,
  ...assetRoutes,
  ...templateRoutes,
  ...treeRoutes,
};

/** Answers a call to `/api/<route>`. What only SiYuan can do, such as SQL, is refused. */
export async function answer(workspace: Workspace, route: string, args: unknown): Promise<Raw> {
  try {
    const handler = Object.hasOwn(routes, route) ? routes[route] : undefined;
    if (!handler) throw new Refused(-1, 'this needs a real SiYuan');
    if (workspace.readOnly && !ALLOWED_WHEN_READ_ONLY.test(route))
      throw new Refused(-1, 'not supported in read-only mode');
    const data = await handler(workspace, args);
    return data instanceof Raw ? data : new Raw(JSON.stringify({ code: 0, msg: '', data: data ?? null }));
  } catch (error) {
    // A real handler that panics answers with code 0 as well.
    const { code = 0, message } = error instanceof Refused ? error : {};
    return new Raw(JSON.stringify({ code, msg: message ?? '', data: null }));
  }
}
