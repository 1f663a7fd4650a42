import { z } from 'zod';
import { ZoodeckError } from '@/lib/model/errors';
import { aclEntriesSchema, nodePathSchema } from '@/lib/model/input-schemas';
import { MAX_TREE_QUERY_LENGTH, SEARCH_PARTS } from '@/lib/model/tree/search';
import { MAX_EMULATED_FEED_NODES, type NodeViewWithPermissions, type WatchEventFeed } from '@/lib/model/tree/types';
import type { NodeData, Stat } from '@/lib/model/znode';
import { undoHandleSchema } from '@/server/console/schemas/shared';
import { aclChangeReportSchema, aclSchema, nodeSchema, statSchema } from '@/server/console/tree/output-schemas';
import { ApiError } from '../errors';
import { stateEvents } from '../event-stream';
import { toJson } from '../json-schema';
import { mapUseCase } from '../map-use-case';
import { BYTES_TYPE, readWhole } from '../read-request';
import { type ApiRequest, defineRoute, type EventSource, type Reply, type ServerSentEvent } from '../route';

type NodeRequest<More = unknown> = ApiRequest<{ path: string } & More>;

const path = nodePathSchema.describe('The path of a znode. Its slashes need not be encoded.');
const flag = (description: string) => z.boolean().default(false).describe(description);
const parents = flag('Creates missing parents.');

const base64Data = z
  .base64()
  .transform((text) => Buffer.from(text, 'base64'))
  .nullable()
  .describe('The bytes in base64. Null is not the same as empty.');
const textData = z.string().refine((text) => !/\p{Surrogate}/u.test(text), 'Expected valid Unicode');

const writtenSchema = z.object({ path: z.string(), stat: statSchema.optional(), undo: undoHandleSchema.optional() });

/** A tag covers all that a read shows. A write compares only the znode's identity and the version of what it replaces. */
const tagOf = ({ czxid, version, aversion, cversion }: Stat) => [czxid, version, aversion, cversion].join('_');
const partOfTag = (index: number) => (tag: string) => `${tag.split('_', 1)}_${tag.split('_')[index]}`;
const VERSIONED = {
  data: { partOf: partOfTag(1), changed: 'BAD_VERSION' },
  acl: { partOf: partOfTag(2), changed: 'ACL_CHANGED' },
} as const;

export const nodeRoutes = [
  defineRoute({
    operation: 'GET /nodes/{path}',
    id: 'nodes.get',
    summary: [
      'Read the data, stat and ACL of a znode, with its secrets masked',
      '读取节点的数据、状态和 ACL，机密已遮盖',
    ],
    offers: ['tree.read', 'tree.node'],
    parameters: { path },
    answer: nodeSchema.options[0],
    isConditional: true,
    async handle(request) {
      const node = await readFound(request);
      return { json: toJson(nodeSchema.options[0], node), etag: tagOf(node.stat) };
    },
    stream: ({ gate, parameters }) => ({
      topic: gate.topic('tree.node', parameters),
      eventsOf: stateEvents((node) => toJson(nodeSchema, node)),
    }),
  }),

  defineRoute({
    operation: 'PUT /nodes/{path}',
    id: 'nodes.put',
    summary: ['Create a znode, or replace its data', '创建节点，或替换其数据'],
    offers: ['tree.set', 'tree.create'],
    parameters: { path, parents },
    body: z.union([z.strictObject({ data: base64Data }), z.strictObject({ text: textData })]),
    answer: writtenSchema,
    statuses: [200, 201],
    isConditional: true,
    handle: (request) => put(request, 'text' in request.body ? Buffer.from(request.body.text) : request.body.data),
  }),

  defineRoute({
    operation: 'DELETE /nodes/{path}',
    id: 'nodes.delete',
    summary: ['Delete a znode that has no children', '删除没有子节点的节点'],
    offers: ['tree.delete'],
    parameters: { path },
    answer: writtenSchema.pick({ undo: true }),
    isConditional: true,
    handle: (request) =>
      withCurrentNode(request, 'data', async (node) => {
        const { path } = request.parameters;
        if (node.state === 'missing') throw new ZoodeckError('NO_NODE', { path });
        return { json: await request.gate.command('tree.delete', { path, base: node.stat }) };
      }),
  }),

  mapUseCase(
    'POST /nodes',
    'tree.create',
    ['Create a znode of any mode, with its own ACL', '创建任意模式的节点，可指定 ACL'],
    {
      fields: { data: base64Data },
      defaults: { data: null, sequential: false, parents: false },
      status: 201,
    },
  ),

  defineRoute({
    operation: 'GET /data/{path}',
    id: 'data.get',
    summary: ['Read the exact bytes of a znode. Null data gives 204', '读取节点的原始字节，数据为 null 时返回 204'],
    offers: ['tree.read', 'tree.reveal'],
    parameters: { path, reveal: flag('Gives data that holds a secret. It needs the editor role, and is audited.') },
    answerTypes: [BYTES_TYPE],
    statuses: [200, 204],
    isConditional: true,
    async handle(request) {
      const { path, reveal } = request.parameters;
      const { data, masked, stat } = await readFound(request);
      if (!masked) return { bytes: data ?? undefined, etag: tagOf(stat) };
      if (!reveal) throw new ApiError('DATA_IS_MASKED', { path });
      const real = await request.gate.query('tree.reveal', { path });
      return { bytes: real.data ?? undefined, etag: real.mzxid === stat.mzxid ? tagOf(stat) : undefined };
    },
  }),

  defineRoute({
    operation: 'PUT /data/{path}',
    id: 'data.put',
    summary: ['Create a znode with exactly these bytes, or replace its data', '用原始字节创建节点，或替换其数据'],
    offers: ['tree.set', 'tree.create'],
    parameters: { path, parents },
    takesBytes: true,
    answer: writtenSchema,
    statuses: [200, 201],
    isConditional: true,
    handle: async (request) => put(request, await readWhole(request.bytes)),
  }),

  mapUseCase('GET /children/{path}', 'tree.children', ['List the names of a znode’s children', '列出子节点的名称']),
  mapUseCase('GET /secrets/{path}', 'tree.reveal', [
    'Read and decode the data of a znode with its secrets',
    '读取并解码节点的数据及其机密',
  ]),

  defineRoute({
    operation: 'GET /acl/{path}',
    id: 'acl.get',
    summary: ['Read the ACL of a znode', '读取节点的 ACL'],
    offers: ['tree.read'],
    parameters: { path },
    answer: z.object({ acl: aclSchema.unwrap() }),
    isConditional: true,
    async handle({ gate, parameters }) {
      const node = await gate.query('tree.read', parameters);
      if (node.state === 'missing') throw new ZoodeckError('NO_NODE', parameters);
      if (!node.acl || !node.stat) throw new ZoodeckError('NO_AUTH', parameters);
      return { json: { acl: toJson(aclSchema.unwrap(), node.acl) }, etag: tagOf(node.stat) };
    },
  }),

  defineRoute({
    operation: 'PUT /acl/{path}',
    id: 'acl.put',
    summary: ['Replace the ACL of a znode or a subtree', '替换节点或子树的 ACL'],
    offers: ['tree.setAcl'],
    parameters: { path },
    body: z.strictObject({
      acl: aclEntriesSchema,
      recursive: flag('Changes every znode below it too.'),
      acceptLockout: flag('Allows an ACL that takes rights away from the dashboard itself.'),
    }),
    answer: aclChangeReportSchema,
    isConditional: true,
    handle: (request) =>
      withCurrentNode(request, 'acl', async (node) => {
        const input = { ...request.body, ...request.parameters, base: statOf(node, request) };
        return { json: toJson(aclChangeReportSchema, await request.gate.command('tree.setAcl', input)) };
      }),
  }),

  mapUseCase('GET /acl-scope/{path}', 'tree.aclScope', [
    'Count the znodes that a recursive change of ACL would reach',
    '统计递归修改 ACL 将涉及的节点',
  ]),

  mapUseCase('GET /search/{path}', 'tree.search', ['Search the names and data of a subtree', '搜索子树的名称和数据'], {
    fields: {
      query: undefined,
      text: z.string().min(1).max(MAX_TREE_QUERY_LENGTH),
      regex: flag('Reads the text as a regular expression.'),
      matchCase: flag('Tells upper case from lower case.'),
      parts: z.enum(SEARCH_PARTS).default('both'),
    },
    input: ({ path, run, ...query }) => ({ path, run, query }),
    isFinal: ({ ended }) => ended,
  }),
  mapUseCase(
    'GET /usage/{path}',
    'tree.usage',
    ['Measure a subtree against its limits and quotas', '统计子树的用量及其限制和配额'],
    {
      isFinal: ({ ended }) => ended,
    },
  ),

  defineRoute({
    operation: 'GET /changes/{path}',
    id: 'changes.stream',
    summary: ['Stream the changes to a subtree as server-sent events', '以服务器推送事件的形式获取子树的变更'],
    offers: ['tree.events'],
    parameters: { path, wholeTree: flag('Required for the root, where every write to the ensemble is reported.') },
    stream: ({ gate, parameters }) => ({
      topic: gate.topic('tree.events', parameters),
      eventsOf: changeEvents(parameters.path),
    }),
  }),
];

async function readFound({ gate, parameters: { path } }: NodeRequest) {
  const node = await gate.query('tree.read', { path });
  if (node.state !== 'found') throw new ZoodeckError(node.state === 'missing' ? 'NO_NODE' : 'NO_AUTH', { path });
  return node;
}

function statOf(node: NodeViewWithPermissions, { parameters: { path } }: NodeRequest): Stat {
  if (node.state === 'missing') throw new ZoodeckError('NO_NODE', { path });
  if (!node.stat) throw new ZoodeckError('NO_AUTH', { path });
  return node.stat;
}

/** Gives `write` the znode, if it meets the request's conditions. `write` must pass its version on. */
function withCurrentNode<Result>(
  { gate, parameters: { path }, preconditions }: NodeRequest,
  part: keyof typeof VERSIONED,
  write: (node: NodeViewWithPermissions) => Promise<Result>,
): Promise<Result> {
  const { partOf, changed } = VERSIONED[part];
  return preconditions.retrying(async () => {
    const node = await gate.query('tree.read', { path });
    const tag = node.state === 'missing' ? undefined : node.stat ? tagOf(node.stat) : 'withheld';
    if (preconditions.allowWrite(tag, partOf)) return write(node);
    throw new ZoodeckError(tag && preconditions.wantsAbsence ? 'NODE_EXISTS' : changed, { path });
  });
}

function put(
  request: NodeRequest<{ parents: boolean }>,
  data: NodeData,
): Promise<Reply<z.output<typeof writtenSchema>>> {
  const { path, parents } = request.parameters;
  return withCurrentNode(request, 'data', async (node) => {
    if (node.state === 'missing')
      return {
        status: 201,
        json: await request.gate.command('tree.create', { path, data, parents, sequential: false }),
      };
    const { undo, ...stat } = await request.gate.command('tree.set', { path, data, base: statOf(node, request) });
    return { json: { path, stat, undo }, etag: tagOf(stat) };
  });
}

/** The feed holds only the latest changes, so a reader who has fallen further behind is told of a gap. */
function changeEvents(path: string): EventSource['eventsOf'] {
  let nextId: number | undefined;
  return (state) => {
    const { entries, isRefused, since } = state as WatchEventFeed;
    if (isRefused) throw new ApiError('CANNOT_FOLLOW', { path, limit: MAX_EMULATED_FEED_NODES });
    const events: ServerSentEvent[] = nextId === undefined ? [{ event: 'ready', data: { time: since } }] : [];
    nextId ??= 0;
    for (const { id, at: time, type, ...where } of entries.toReversed()) {
      if (id < nextId) continue;
      if (id > nextId) events.push({ event: 'gap', data: { time } });
      events.push({ event: type, data: { ...where, time } });
      nextId = id + 1;
    }
    return events;
  };
}
