/** The folders of `src/`, highest first. A folder may import only those on later lines. */
const layers = [
  ['index.ts', 'host/', 'cli/', 'mcp/'],
  ['catalog.ts'],
  ['features/'],
  ['ui/'],
  ['actions/'],
  ['restore/'],
  ['references/'],
  ['versions/'],
  ['journal/'],
  ['kernel/'],
  ['local/'],
  ['blocks/'],
  ['common/'],
];

const anyOf = (folders) => `^src/(${folders.join('|')})`;

module.exports = {
  forbidden: [
    { name: 'no-cycles', from: {}, to: { circular: true } },
    ...layers.slice(1).map((folders, index) => ({
      name: 'imports-point-down',
      from: { path: anyOf(folders) },
      to: { path: anyOf(layers.slice(0, index + 1).flat()) },
    })),
    {
      name: 'features-stand-alone',
      from: { path: '^src/features/([^/]+)/' },
      to: { path: '^src/features/', pathNot: '^src/features/$1/' },
    },
    {
      name: 'only-the-host-knows-siyuan',
      from: { pathNot: anyOf(['index.ts', 'host/']) },
      to: { path: '^(node_modules/)?siyuan($|/)' },
    },
    {
      name: 'node-stays-out-of-the-plugin',
      from: { pathNot: anyOf(['cli/', 'mcp/', 'local/']) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'the-mcp-app-is-a-page',
      from: { path: anyOf(['mcp/app/']) },
      to: { path: '^src/(cli/|host/|mcp/(?!app/|app-contract))' },
    },
    {
      name: 'node-stays-out-of-the-mcp-app',
      from: { path: anyOf(['mcp/app/']) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'the-mcp-server-is-built-apart',
      from: { pathNot: anyOf(['mcp/']) },
      to: { path: anyOf(['mcp/']) },
    },
    {
      name: 'actions-need-no-window',
      from: { path: anyOf(['catalog.ts', 'cli/', 'mcp/main.ts']) },
      to: { path: '\\.svelte(\\.ts)?$|^src/host/', reachable: true },
    },
  ].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
