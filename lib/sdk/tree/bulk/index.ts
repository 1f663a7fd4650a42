export { planPromote } from './plan-promote';
export { planUndo } from './plan-undo';
export { planCopy, planDelete, planImport, planMove } from './plans';
export { type RunOptions, runPlan, type Save } from './run';
export { digestOf, undoabilityOf } from './saving';
export type { Plan } from './steps';
export { sizeOf, summarize } from './summary';
