/** What has happened: the activity log, the audit log, and the history in the servers' files. */
import { z } from 'zod';
import { parseInstant } from '@/lib/admin/history/instant';
import { ACTIVITY_SEARCH_LIMITS } from '@/lib/model/activity/filter';
import { auditFilterSchema } from '@/lib/model/audit/entry';
import { hexIdSchema } from '@/lib/model/input-schemas';
import { mapUseCase } from '../map-use-case';

const instant = z
  .string()
  .max(100)
  .transform((text) => parseInstant(text))
  .optional()
  .describe('A zxid, an ISO time, or a phrase such as `2h ago`.');
const period = { from: instant, to: instant };

const auditFields = { filter: undefined, ...auditFilterSchema.shape };

const activityFilter = {
  fields: {
    search: z
      .array(
        z
          .string()
          .max(ACTIVITY_SEARCH_LIMITS.wordLength)
          .transform((word) => ({ word })),
      )
      .max(ACTIVITY_SEARCH_LIMITS.words)
      .optional(),
  },
  defaults: { limit: 100 },
};

/** Where a page of changes goes on: the `zxid` and the `index` of the last change of the page before. */
const changeCursor = z
  .templateLiteral([hexIdSchema, '.', z.string().regex(/^\d{1,9}$/)])
  .transform((text) => ({ zxid: text.split('.')[0], index: Number(text.split('.')[1]) }))
  .optional()
  .describe('The `zxid` and `index` of the last change of the page before, such as `0x1f.0`.');

export const activityRoutes = [
  mapUseCase(
    'GET /activity',
    'activity.older',
    ['List the entries of the activity log, newest first', '列出动态记录，最新的在前'],
    activityFilter,
  ),
  mapUseCase(
    'GET /activity/latest',
    'activity.latest',
    ['Read or follow the newest entries of the activity log', '读取或跟踪最新的动态记录'],
    activityFilter,
  ),
  mapUseCase('GET /pins', 'activity.pins', ['List the pinned subtrees', '列出固定的子树']),
  mapUseCase('PUT /pins/{path}', 'activity.pin', ['Pin a subtree', '固定子树']),
  mapUseCase('DELETE /pins/{path}', 'activity.unpin', ['Unpin a subtree', '取消固定子树']),
  mapUseCase('GET /pinned-versions/{path}', 'pinHistory.node', [
    'List the versions of a znode that a pin has kept',
    '列出固定子树保留的节点版本',
  ]),
  mapUseCase('GET /pinned-change/{path}', 'pinHistory.change', [
    'Read a kept version, and the one before it',
    '读取一个保留版本及其前一版本',
  ]),
  mapUseCase('GET /pinned-secrets/{path}', 'pinHistory.reveal', [
    'Read a kept version with its secrets',
    '读取一个保留版本及其机密',
  ]),
  mapUseCase('GET /pinned-omissions/{path}', 'pinHistory.unrestorable', [
    'Count the znodes that a pin cannot restore',
    '统计固定子树无法恢复的节点',
  ]),
];

export const auditRoutes = [
  mapUseCase(
    'GET /audit',
    'audit.page',
    ['List the entries of the audit log, newest first', '列出审计日志，最新的在前'],
    {
      fields: auditFields,
      input: ({ before, ...filter }) => ({ before, filter }),
    },
  ),
  mapUseCase('GET /audit/export', 'audit.export', ['Export the audit log', '导出审计日志'], {
    fields: auditFields,
    defaults: { format: 'jsonl' },
    input: ({ format, ...filter }) => ({ format, filter }),
    answerTypes: ['application/jsonl', 'text/csv'],
  }),
];

export const historyRoutes = [
  mapUseCase('GET /history', 'history.status', [
    'Tell which periods the servers’ files cover',
    '查看服务器文件覆盖的时间段',
  ]),
  mapUseCase('GET /history/instant', 'past.locate', ['Find the transaction of an instant', '查找某一时刻对应的事务'], {
    fields: { at: undefined, when: z.string().max(100).optional() },
    input: ({ when, ...others }) => ({ ...others, at: when }),
  }),
  mapUseCase(
    'GET /history/changes',
    'history.olderChanges',
    ['List past changes, newest first', '列出过去的变更，最新的在前'],
    {
      fields: { ...period, after: changeCursor },
      defaults: { recursive: true },
    },
  ),
  mapUseCase(
    'GET /history/latest',
    'history.changes',
    ['Read or follow the newest changes in the files', '读取或跟踪文件中最新的变更'],
    {
      fields: period,
      defaults: { recursive: true },
    },
  ),
  mapUseCase('GET /history/counts', 'history.counts', ['Count the changes over time', '按时间统计变更'], {
    fields: period,
    defaults: { recursive: true },
  }),
  mapUseCase('GET /history/changes/{zxid}/{index}', 'history.change', [
    'Read a change, with the data before and after it',
    '读取一次变更及其前后的数据',
  ]),
  mapUseCase('GET /history/changes/{zxid}/{index}/secrets', 'history.revealChange', [
    'Read a change with its secrets',
    '读取一次变更及其机密',
  ]),
  mapUseCase(
    'GET /history/deleted/{path}',
    'history.deletedChildren',
    ['List the deleted children of a znode', '列出节点已删除的子节点'],
    {
      fields: { at: undefined, zxid: hexIdSchema.optional() },
      input: ({ path, zxid }) => ({ path, at: zxid }),
    },
  ),
  mapUseCase(
    'GET /history/differences/{path}',
    'history.compare',
    ['Compare a subtree at two instants', '对比子树在两个时刻的差异'],
    { fields: period },
  ),
  mapUseCase('GET /history/versions/{path}', 'history.compareNode', [
    'Read a znode at two zxids',
    '读取节点在两个 zxid 时的版本',
  ]),
  mapUseCase('GET /history/secrets/{path}', 'history.revealCompared', [
    'Read a znode at two zxids with its secrets',
    '读取节点在两个 zxid 时的版本及其机密',
  ]),
  mapUseCase('GET /history/sessions', 'history.sessions', ['Name past sessions', '查询过去会话的名称']),
  mapUseCase('GET /history/sessions/{id}', 'history.session', [
    'Read the life of a past session',
    '读取过去会话的经历',
  ]),
  mapUseCase(
    'GET /history/top/{path}',
    'top.writes',
    ['Tell who wrote most, and what grew, in a period', '查看某段时间内谁写得最多、什么在增长'],
    {
      fields: period,
      defaults: { order: 'count' },
    },
  ),
  mapUseCase(
    'GET /write-sample/{path}',
    'top.sample',
    ['Count the writes to a subtree for some seconds', '统计子树在数秒内的写入'],
    {
      isFinal: (sample) => sample.ended,
    },
  ),
];
