// Prints the translation units of the core or of the binding, one per line, or simdjson's source directory. Used by
// binding.gyp, CMakeLists.txt and scripts/clang-tidy.sh.
//
//   node native/sources.cjs core|binding OUTPUT_DIRECTORY
//   node native/sources.cjs simdjson
//
// A unit is written to OUTPUT_DIRECTORY, and includes all the source files of one directory. The standard headers are
// then parsed and instantiated once for each directory, which halves the build time.

const { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join, relative } = require('node:path');

const toPortablePath = (path) => path.replaceAll('\\', '/');

/** A file with a macro or a using-directive would affect the files after it, so it is a unit by itself. */
function getUnitName(file) {
  const isSeparate = /^(#define|using namespace) /m.test(readFileSync(join(__dirname, file), 'utf8'));
  return (isSeparate ? file.replace(/\.cc$/, '') : dirname(file)).replaceAll('/', '_');
}

function writeUnits(target, outputDirectory) {
  const files = readdirSync(__dirname, { recursive: true })
    .map(toPortablePath)
    .filter((file) => file.endsWith('.cc') && (dirname(file) === 'binding') === (target === 'binding'));
  mkdirSync(outputDirectory, { recursive: true });
  return Array.from(Map.groupBy(files.sort(), getUnitName), ([name, sources]) => {
    const path = join(outputDirectory, `${name}.cc`);
    const text = sources
      .map((file) => `#include "${file}"  // NOLINT(bugprone-suspicious-include)\n`)
      .join('');
    // An unchanged unit keeps its timestamp, so that it is not compiled again.
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
    return path;
  });
}

const [target, outputDirectory] = process.argv.slice(2);
// The path is relative, because Make cannot handle the spaces that an absolute one may contain.
const paths =
  target === 'simdjson'
    ? [relative(dirname(__dirname), join(dirname(require.resolve('@nozbe/simdjson/package.json')), 'src'))]
    : writeUnits(target, outputDirectory);
console.log(paths.map(toPortablePath).join('\n'));
