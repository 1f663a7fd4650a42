export { type RuleEffect, type RuleNodes, ruleEffects, underRules } from './effect';
export type { DubboProvider } from './provider';
