// Installs the package outside the checkout and runs analyze. Each installation method compiles the addon.

import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createTempDirectory } from '../support/files.ts';

const test = suite('installing');
const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const INSTALL_FLAGS = ['--no-audit', '--no-fund', '--prefer-offline'];

// `npm run` adds the checkout's node_modules/.bin to PATH, which a user's PATH lacks.
const PATH = process.env.PATH.split(':')
  .filter((entry) => !entry.endsWith('node_modules/.bin'))
  .join(':');

function spawnProgram(cwd, program, ...args) {
  return spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, PATH },
    maxBuffer: 1 << 28,
  });
}

function runProgram(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnProgram(cwd, program, ...args);
  assert.is(status, 0, `${program} ${args.join(' ')}: ${stdout.slice(-2000)}${stderr.slice(-4000)}`);
  return stdout;
}

/** Returns the path of a new git repository with the checkout's current files and no build outputs. */
function createRepositoryCopy() {
  const copy = createTempDirectory();
  const files = runProgram(
    CHECKOUT,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ).split('\0');
  for (const name of files.filter((entry) => entry && existsSync(join(CHECKOUT, entry))))
    cpSync(join(CHECKOUT, name), join(copy, name));
  runProgram(copy, 'git', 'init', '--quiet');
  runProgram(copy, 'git', 'add', '.');
  runProgram(
    copy,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '-m',
    'All',
  );
  return copy;
}

function packTarball(source) {
  const destination = createTempDirectory();
  runProgram(source, 'npm', 'pack', '--pack-destination', destination);
  return join(destination, readdirSync(destination)[0]);
}

/** Returns the path of the command of a major version of npm. */
function installNpm(majorVersion) {
  return join(installPackage('npm', `npm@${majorVersion}`), 'node_modules/.bin/npm');
}

function installPackage(npm, ...args) {
  const project = createTempDirectory({ 'package.json': '{ "private": true }' });
  runProgram(project, npm, 'install', ...INSTALL_FLAGS, ...args);
  return project;
}

/** Asserts that the addon does not load, runs the command that the error gives, and returns the error. */
function followLoadError(project, npm) {
  const { status, stderr } = spawnProgram(project, 'node_modules/.bin/lexitail', 'analyze', '--demo');
  assert.is(status, 1);
  const [, packageDirectory] = /run: npm run install --prefix "(.+)"\n$/.exec(stderr);
  runProgram(project, npm, 'run', 'install', '--prefix', packageDirectory);
  return stderr;
}

function assertAnalyzeWorks(project) {
  const runLexitail = (...args) => runProgram(project, 'node_modules/.bin/lexitail', ...args);
  runLexitail('simulate', 'notes', '--notes', '200', '-o', 'notes.csv');
  const [wholeNotes] = JSON.parse(
    runLexitail('analyze', 'notes.csv', '--bootstraps', '20', '--json', '--out', 'report'),
  ).datasets;
  assert.ok(wholeNotes.notes === 200 && wholeNotes.fit.powerLaw.alpha > 1);
  // These formats load a worker script and the readers' dependencies.
  const fixturePaths = ['titled.xlsx', 'zstd.parquet'].map((name) =>
    join(CHECKOUT, 'test/io/fixtures', name),
  );
  assert.match(runLexitail('count', ...fixturePaths), 'Counted 6 of 8 notes');
  const libraryScript = `import('lexitail').then(() => require('lexitail').count('notes.csv')).then((c) => console.log('%s notes', String(c.notes.counted)))`;
  assert.is(runProgram(project, process.execPath, '-e', libraryScript), '200 notes\n');
}

const source = createRepositoryCopy();
const [npm11, npm12] = [11, 12].map(installNpm);
let sourceTarball = '';

test.before(() => {
  symlinkSync(join(CHECKOUT, 'node_modules'), join(source, 'node_modules'));
  sourceTarball = packTarball(source);
});

test('the tarball passes publint', () => {
  runProgram(source, 'node_modules/.bin/publint', '--strict', sourceTarball);
});

test('npm 11 compiles a tarball without a prebuild', () => {
  assertAnalyzeWorks(installPackage(npm11, sourceTarball));
});

test('npm 12 blocks the install script, and the command in the error compiles the addon', () => {
  const project = installPackage(npm12, sourceTarball);
  assert.match(followLoadError(project, npm12), 'has no native addon');
  assertAnalyzeWorks(project);
});

test('the error for an addon that cannot be loaded gives the cause, and a command that replaces it', () => {
  const project = installPackage(npm11, '--ignore-scripts', sourceTarball);
  const directory = join(project, `node_modules/lexitail/prebuilds/${process.platform}-${process.arch}`);
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'lexitail.node'), 'x'.repeat(100));
  assert.match(followLoadError(project, npm11), /cannot load its native addon .*invalid ELF header/);
  assertAnalyzeWorks(project);
});

test('the documented commands install from a git URL', () => {
  const project = installPackage(npm12, '--allow-git=root', `git+${pathToFileURL(source)}`);
  runProgram(project, npm12, 'run', 'install', '--prefix', 'node_modules/lexitail');
  assertAnalyzeWorks(project);
});

const hasMicromamba = spawnProgram(CHECKOUT, 'micromamba', '--version').status === 0;

(hasMicromamba ? test : test.skip)(
  'a portable prebuild needs no compiler, and no newer library than Node does',
  () => {
    // prebuildify would download Node's headers.
    const nodeDirectory = `npm_config_nodedir=${join(process.execPath, '../..')}`;
    runProgram(source, 'env', nodeDirectory, 'npm', 'run', 'prebuilds:portable');
    const addon = join(source, `prebuilds/linux-${process.arch}/lexitail.glibc.node`);
    const requirements = runProgram(source, 'readelf', '--version-info', addon);
    const glibcVersions = Array.from(requirements.matchAll(/GLIBC_2\.(\d+)/g), ([, minor]) => Number(minor));
    assert.ok(glibcVersions.length > 0 && Math.max(...glibcVersions) <= 28, requirements);
    assert.not.match(requirements, /GLIBCXX|CXXABI/);
    const tarball = packTarball(source);
    for (const npm of [npm11, npm12]) {
      const project = installPackage(npm, tarball);
      assert.not(existsSync(join(project, 'node_modules/lexitail/build')));
      assertAnalyzeWorks(project);
    }
  },
);

test.run();
