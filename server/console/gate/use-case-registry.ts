import type { z } from 'zod';
import * as areas from '../all-use-cases';
import type { Command, Download, Need, Query, Topic, Upload, WithOutput } from '../define-use-case';

export interface UseCaseOfKind {
  command: Command & WithOutput;
  query: Query<z.ZodType, unknown, Need> & WithOutput;
  topic: Topic<z.ZodType, unknown, Need> & WithOutput;
  download: Download<z.ZodType, Need>;
  upload: Upload & WithOutput;
}

export type UseCaseKind = keyof UseCaseOfKind;

type AnyUseCase = { [Kind in UseCaseKind]: { kind: Kind } & UseCaseOfKind[Kind] }[UseCaseKind];

export const useCasesByName: ReadonlyMap<string, AnyUseCase> = indexByName(Object.values(areas));

export function findUseCase<Kind extends UseCaseKind>(kind: Kind, name: unknown): UseCaseOfKind[Kind] | undefined {
  const useCase = typeof name === 'string' ? useCasesByName.get(name) : undefined;
  return useCase?.kind === kind ? (useCase as UseCaseOfKind[UseCaseKind] as UseCaseOfKind[Kind]) : undefined;
}

function indexByName(groups: Record<string, AnyUseCase>[]): Map<string, AnyUseCase> {
  const byName = new Map<string, AnyUseCase>();
  for (const [name, useCase] of groups.flatMap((group) => Object.entries(group))) {
    if (byName.has(name)) throw new Error(`Two use cases are named ${name}.`);
    byName.set(name, useCase);
  }
  return byName;
}
