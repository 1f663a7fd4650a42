/** Makes a route from a use case, with the use case's own schemas. */
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type * as types from '@/server/console/bridge-types';
import { useCasesByName } from '@/server/console/gate/use-case-registry';
import { noOutput } from '@/server/console/schemas/fields';
import { ApiError } from './errors';
import { stateEvents } from './event-stream';
import { fileParameters, filePathOf } from './file-parameters';
import { toJson } from './json-schema';
import {
  type ApiRequest,
  methodAndAddressOf,
  namesInAddress,
  type Operation,
  type Reply,
  type Route,
  type Summary,
  type UseCaseName,
} from './route';

type Fields = Record<string, unknown>;

interface Mapping<Name extends UseCaseName> extends Pick<Route, 'isOutsideClusters' | 'answerTypes' | 'body'> {
  /** Fields in place of the use case's own of the same name, or beside them. Undefined leaves one out. */
  fields?: Record<string, z.ZodType | undefined>;
  /** For fields that the use case requires, and the route does not. */
  defaults?: Fields;
  /** Where the use case's input is not just the fields. */
  input?(fields: Fields): unknown;
  /** For a topic that works towards a result, which state to answer with. */
  isFinal?(state: Name extends types.TopicName ? types.TopicState<Name> : never): boolean;
  status?: number;
}

/** What only a page needs, to cache answers and to resume scans. */
const PAGE_FIELDS = ['lastKnown', 'progressKey', 'run', 'stamp'];

/**
 * A field that the address names comes from there. The others come from the query, or from the body of a POST or a PUT.
 * `{file}` stands for the `path` of a config file. A topic can be read once or streamed.
 */
export function mapUseCase<Name extends UseCaseName>(
  operation: Operation,
  name: Name,
  summary: Summary,
  mapping: Mapping<Name> = {},
): Route {
  const useCase = useCasesByName.get(name);
  if (!useCase) throw new Error(`No use case is named ${name}.`);
  const { isOutsideClusters, answerTypes, input = (fields) => fields, isFinal, status } = mapping;
  const { method, address } = methodAndAddressOf({ operation });
  const inAddress = namesInAddress(address);
  const isAboutFile = inAddress.includes('file');
  const own: z.ZodRawShape = useCase.input instanceof z.ZodObject ? useCase.input.shape : {};
  const fields = fieldsOf(own, { ...mapping, fields: { ...(isAboutFile && { path: undefined }), ...mapping.fields } });
  const hasBody = (method === 'POST' || method === 'PUT') && useCase.kind !== 'upload';
  const inBody = fields.filter(([key]) => hasBody && !inAddress.includes(key));
  const output = 'output' in useCase && useCase.output !== noOutput ? useCase.output : undefined;
  const answer = output instanceof z.ZodNullable ? (output.unwrap() as z.ZodType) : output;

  // The compiler cannot tie `name` to its input here, and the gate checks it anyway.
  function callOf({ parameters, body, cluster }: ApiRequest): [never, never] {
    const given: Fields = { ...(body as Fields), ...parameters };
    if (isAboutFile) given.path = filePathOf(parameters as Parameters<typeof filePathOf>[0], cluster);
    if (own.stamp) given.stamp = '';
    if (own.run instanceof z.ZodString) given.run = randomUUID();
    return [name as never, input(given) as never];
  }

  function replyWith(value: unknown): Reply {
    if (value === null) throw new ApiError('NOT_FOUND');
    return answer ? { status, json: toJson(answer, value) } : {};
  }

  const handlers = {
    query: async (request) => replyWith(await request.gate.query(...callOf(request))),
    command: async (request) => replyWith(await request.gate.command(...callOf(request))),
    topic: async (request) => replyWith(await request.gate.state(...callOf(request), isFinal as never)),
    upload: async (request) => replyWith(await request.gate.upload(...callOf(request), request.bytes)),
    download: async (request) => ({ file: await request.gate.download(...callOf(request)) }),
  } satisfies Record<string, Route['handle']>;

  const stream: Route['stream'] = (request) => ({
    topic: request.gate.topic(...callOf(request)),
    eventsOf: stateEvents((state) => answer && toJson(answer, state)),
  });

  return {
    operation,
    isOutsideClusters,
    id: name,
    summary,
    offers: [name],
    parameters: {
      ...(isAboutFile && fileParameters),
      ...Object.fromEntries(fields.filter((field) => !inBody.includes(field))),
    },
    body: mapping.body ?? (inBody.length > 0 ? z.strictObject(Object.fromEntries(inBody)) : undefined),
    takesBytes: useCase.kind === 'upload',
    answer,
    answerTypes,
    statuses: [status ?? (answer || answerTypes ? 200 : 204)],
    handle: handlers[useCase.kind],
    stream: useCase.kind === 'topic' ? stream : undefined,
  };
}

function fieldsOf(own: z.ZodRawShape, { fields, defaults = {} }: Pick<Mapping<never>, 'fields' | 'defaults'>) {
  return Object.entries({ ...own, ...fields }).flatMap(([key, schema]): [string, z.core.$ZodType][] => {
    if (!schema || PAGE_FIELDS.includes(key)) return [];
    return [[key, key in defaults ? z.prefault(schema, defaults[key]) : schema]];
  });
}
