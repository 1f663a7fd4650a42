/** npm clones the last commit and builds it from nothing, which is too slow for `npm test`. */
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { testInstalledCopy } from '../browser/installed-copy';
import { CHECKOUT } from '../support/command';
import { installInNewProject } from '../support/install';

testInstalledCopy('a git URL', () => installInNewProject(() => `git+${pathToFileURL(resolve(CHECKOUT))}`));
