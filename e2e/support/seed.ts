/** Vitest's set-up of each file: all generated input comes from one seed, so that every run tries the same. */
import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.ZOODECK_FUZZ_SEED ?? 2181) });
