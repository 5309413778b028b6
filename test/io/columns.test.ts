import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { selectColumns } from '../../dist/io/columns.js';

const selectWithoutTextColumn = (request = {}) =>
  selectColumns('a.csv', ['id', 'date'], { selectOtherColumns: () => [], ...request });

test('the default remedy for a missing text column names the textColumn option', () => {
  assert.throws(selectWithoutTextColumn, /its columns are id, date; .* textColumn must name/);
});

test('missingColumnRemedy replaces the default remedy', () => {
  const missingColumnRemedy = (formatOption) => `set ${formatOption('goldColumn')}`;
  assert.throws(
    () => selectWithoutTextColumn({ textColumn: 'gold', missingColumnRemedy }),
    /a\.csv has no column "gold": its columns are id, date; set goldColumn$/,
  );
});

test.run();
