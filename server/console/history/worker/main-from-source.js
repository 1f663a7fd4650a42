/** The worker's entry point in the tests and under `npm run dev`. A thread does not inherit its process's loader. */
import { fileURLToPath } from 'node:url';
import { register } from 'tsx/esm/api';

register({ tsconfig: fileURLToPath(new URL('../../../../tsconfig.json', import.meta.url)) });
await import(new URL('./main.ts', import.meta.url).href);
