// The modules add their tests to one suite, so that they share one browser.

import './explorer/main-loop.ts';
import './explorer/targets.ts';
import './explorer/saving.ts';
import './explorer/review.ts';
import './explorer/display.ts';
import './explorer/gold.ts';
import './explorer/random-session.ts';
import { test } from './explorer/driver.ts';

test.run();
