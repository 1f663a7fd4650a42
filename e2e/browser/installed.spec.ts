import { installPacked } from '../support/install';
import { testInstalledCopy } from './installed-copy';

// The build under test is packed as it is: another would pull it from under the other tests.
testInstalledCopy('the tarball', () =>
  installPacked((into) => ['pack', '--ignore-scripts', '--pack-destination', into]),
);
