/** `npm run soak`. See docs/soak.md. */
import { build } from './steps/build.js';
import { installDependencies, installSystemPackages } from './steps/install.js';
import { handOver } from './steps/run.js';

await installDependencies();
installSystemPackages('zookeeper');
await build();
handOver('e2e/soak/main.ts');
