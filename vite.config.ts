import { svelte } from '@sveltejs/vite-plugin-svelte';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';
import { embedMcpServer } from './scripts/embedded-builds.ts';

const PACKAGED_FILES = ['plugin.json', 'icon.png', 'README.md', 'README.zh-CN.md', 'LICENSE'];

function copyPackagedFiles(): Plugin {
  return {
    name: 'copy-packaged-files',
    generateBundle() {
      for (const fileName of PACKAGED_FILES) this.emitFile({ type: 'asset', fileName, source: readFileSync(fileName) });
    },
  };
}

export default defineConfig(({ mode }) => {
  if (mode === 'cli') {
    return {
      publicDir: false,
      plugins: [embedMcpServer()],
      ssr: { noExternal: true },
      build: {
        ssr: 'src/cli/main.ts',
        target: 'node20',
        emptyOutDir: false,
        minify: true,
        rolldownOptions: {
          // The server's build runs inside a plugin, which would be reported as slow.
          checks: { bundlerTimings: false },
          output: { format: 'cjs', entryFileNames: 'cli.cjs', postBanner: '#!/usr/bin/env node', codeSplitting: false },
        },
      },
    };
  }
  if (mode === 'editor') {
    // CodeMirror is heavy, and only one panel needs it.
    return {
      publicDir: false,
      build: {
        lib: { entry: 'src/features/templates/editor/index.ts', formats: ['es'], fileName: () => 'editor.js' },
        emptyOutDir: false,
        rolldownOptions: { output: { minify: true } },
      },
    };
  }
  if (mode === 'loader') {
    const scripts = Buffer.concat(['main.js', 'editor.js'].map((file) => readFileSync(`dist/${file}`)));
    // SiYuan evaluates `index.js` as one CommonJS file and hands it the `siyuan` module.
    return {
      publicDir: false,
      define: { BUILD_HASH: JSON.stringify(hash('sha256', scripts).slice(0, 12)) },
      build: {
        lib: { entry: 'src/index.ts', formats: ['cjs'], fileName: () => 'index.js' },
        emptyOutDir: false,
        rolldownOptions: { external: ['siyuan'], output: { exports: 'default' } },
      },
    };
  }
  return {
    plugins: [svelte(), copyPackagedFiles()],
    build: {
      lib: { entry: 'src/host/main.ts', formats: ['cjs'], fileName: () => 'main.js', cssFileName: 'index' },
      rolldownOptions: {
        external: ['siyuan'],
        output: {
          codeSplitting: false,
          // The brackets make the browser compile the function while it loads the file, off the window's thread.
          postBanner: 'export default (function (require) { const exports = {};',
          postFooter: 'return exports; });',
        },
      },
    },
    test: {
      include: ['tests/**/*.test.ts'],
      testTimeout: 120_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 30_000 } },
    },
  };
});
