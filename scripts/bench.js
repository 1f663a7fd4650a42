/** `npm run bench`. Arguments choose benchmarks by name. */
import { build } from './steps/build.js';
import { installDependencies, installSystemPackages } from './steps/install.js';
import { handOver } from './steps/run.js';

await installDependencies();
installSystemPackages('zookeeper', 'chromium', 'jdk', 'curator', 'ps');
await build();
handOver('e2e/bench/main.ts');
