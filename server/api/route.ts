/** What a route declares. The router, the OpenAPI document and the reference page are all made from this. */
import type { z } from 'zod';
import type * as types from '@/server/console/bridge-types';
import type { ClusterSettings } from '@/server/console/cluster-connections';
import type { StreamedFile } from '@/server/console/define-use-case';
import type { AuthorizedTopic } from '@/server/console/gate';
import type { GateClient } from './gate-client';
import type { Preconditions } from './preconditions';

export type UseCaseName = types.CommandName | types.QueryName | types.TopicName | types.DownloadName | types.UploadName;

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** A method, and an address below `/clusters/{cluster}`. `{path}` comes last, and takes the rest of the address. */
export type Operation = `${Method} /${string}`;

export type Summary = readonly [en: string, zh: string];

export interface ApiRequest<Parameters = Record<string, unknown>, Body = unknown> {
  /** Those of the address and of the query. */
  parameters: Parameters;
  body: Body;
  /** The body of a route that `takesBytes`. */
  bytes: AsyncIterable<Uint8Array>;
  gate: GateClient;
  preconditions: Preconditions;
  /** Undefined for an unknown cluster, which the gate will refuse. */
  cluster: ClusterSettings | undefined;
}

export interface ServerSentEvent {
  event: string;
  data: unknown;
}

export interface EventSource {
  topic: AuthorizedTopic;
  /** It is not called for the states that a slow reader has missed. */
  eventsOf(state: unknown): ServerSentEvent[];
}

export interface Reply<Json = unknown> {
  /** By default 200, or 204 with no content. */
  status?: number;
  /** Without its quotes. */
  etag?: string | undefined;
  json?: Json;
  bytes?: Uint8Array | undefined;
  file?: StreamedFile;
}

export interface Route<
  Shape extends z.ZodRawShape = z.ZodRawShape,
  Body extends z.ZodType = z.ZodType,
  Answer extends z.ZodType = z.ZodType,
> {
  operation: Operation;
  /** Whether its address is directly below `/api/v1`. */
  isOutsideClusters?: boolean;
  id: string;
  summary: Summary;
  /** The use cases that it offers. The first decides whether it takes `at`. */
  offers: readonly [UseCaseName, ...UseCaseName[]];
  parameters?: Shape;
  body?: Body;
  takesBytes?: boolean;
  /** The schema of its JSON. */
  answer?: Answer;
  /** The media types of an answer that is not JSON. */
  answerTypes?: readonly string[];
  /** Those of success. By default 200. */
  statuses?: readonly number[];
  /** Whether it obeys `If-Match` and `If-None-Match`. */
  isConditional?: boolean;
  /** A route without this only streams. */
  handle?(request: ApiRequest<z.output<z.ZodObject<Shape>>, z.output<Body>>): Promise<Reply<z.output<Answer>>>;
  /** Answers `Accept: text/event-stream`. */
  stream?(request: ApiRequest<z.output<z.ZodObject<Shape>>>): EventSource;
}

export function defineRoute<Shape extends z.ZodRawShape, Body extends z.ZodType, Answer extends z.ZodType>(
  route: Route<Shape, Body, Answer>,
): Route {
  return route as unknown as Route;
}

/** The address is below `/api/v1`. */
export function methodAndAddressOf({ operation, isOutsideClusters }: Pick<Route, 'operation' | 'isOutsideClusters'>) {
  const [method, address] = operation.split(' ') as [Method, string];
  return { method, address: isOutsideClusters ? address : `/clusters/{cluster}${address}` };
}

export function namesInAddress(address: string): string[] {
  return address.match(/(?<=\{)\w+(?=\})/g) ?? [];
}
