// Bundles the command and the library. One file to load instead of hundreds is most of start-up time.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'vite';
import { jsonSchemas } from './json-schemas.js';
import { sharedChunks } from './shared-chunks.js';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
// zod is installed only for the published types.
const external = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name !== 'zod');

// zod keeps its settings on globalThis, where the bundled copy would share them with an application's own.
const privateZod = {
  name: 'private-zod',
  transform: {
    filter: { id: /node_modules\/zod\//, code: '__zod_global' },
    handler: (code) => `const zodGlobals = {};\n${code.replaceAll('globalThis', 'zodGlobals')}`,
  },
};

// Importing one of Node's modules also loads all that it would load lazily: workers for `node:util`, for example.
const lazyBuiltIns = {
  name: 'lazy-built-ins',
  renderChunk: (code) =>
    code.replace(
      /^import \{(.*)\} from ("node:(?:crypto|fs|util)");$/gm,
      (_, names, module) =>
        `const {${names.replaceAll(' as ', ': ')}} = globalThis.process.getBuiltinModule(${module});`,
    ),
};

const input = {
  cli: 'src/cli/launch.ts',
  index: 'src/index.ts',
  guard: 'src/guard/index.ts',
  'guard-langgraph': 'src/guard/langgraph/index.ts',
  vitest: 'src/evidence/ci/test-cells.ts',
  'module-host': 'src/targets/module-host.ts',
};
const shared = sharedChunks({
  roots: ['src/cli/program.ts', 'src/gate/run.ts', 'src/gate/gate.ts'],
  entries: [...Object.values(input), 'src/cli/program.ts', 'src/runs/workspace.ts'],
  apart: [input.guard, input.index],
});

await build({
  configFile: false,
  logLevel: 'warn',
  plugins: [privateZod, lazyBuiltIns],
  ssr: { noExternal: true, external },
  build: {
    ssr: true,
    target: 'node20',
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      // It is not among `entries`, where it would split the chunks of every run.
      input: { ...input, 'parquet-decoder': 'src/project/tables/parquet/decoder.ts' },
      preserveEntrySignatures: 'allow-extension',
      output: {
        chunkFileNames: 'chunks/[name]-[hash].js',
        codeSplitting: { groups: [shared] },
        // They are a third of what a run would read.
        comments: { legal: true, annotation: true, jsdoc: false },
      },
    },
  },
});
chmodSync('dist/cli.js', 0o755);

// Chromium compiles a module anew in every tab, but keeps the compiled code of a classic script.
// Left at its low priority, a deferred one is not asked for until the style sheet has come.
const classicScript = {
  name: 'classic-script',
  transformIndexHtml: (html) => html.replace('type="module" crossorigin', 'defer fetchpriority="high"'),
};

// One script and one style sheet under fixed names, which a saved HTML file takes in whole.
await build({
  configFile: false,
  logLevel: 'warn',
  root: 'web',
  plugins: [classicScript],
  // Vite would follow NODE_ENV, and ship React's development build from a shell that sets it.
  define: { 'process.env.NODE_ENV': '"production"' },
  oxc: { jsx: { development: false } },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    cssCodeSplit: false,
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      // src/core imports it for hashes, which the app never makes.
      external: ['node:crypto'],
      treeshake: { moduleSideEffects: 'no-external' },
      checks: { moduleLevelDirective: false },
      output: {
        format: 'iife',
        strict: true,
        entryFileNames: 'assets/app.js',
        assetFileNames: 'assets/app[extname]',
      },
    },
  },
});

for (const [name, schema] of Object.entries(await jsonSchemas())) {
  writeFileSync(`dist/${name}`, `${JSON.stringify(schema, null, 2)}\n`);
}
