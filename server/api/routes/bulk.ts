import { z } from 'zod';
import { bulkRequestSchema } from '@/lib/model/bulk/request';
import { mapUseCase } from '../map-use-case';

const EXPORT = { answerTypes: ['application/jsonl'] };

/** A misspelt option, such as `onlyNode`, must not be ignored. */
const [first, ...others] = bulkRequestSchema.options.map((option) => option.strict());
const previewBody = z.discriminatedUnion('kind', [first as NonNullable<typeof first>, ...others]);

export const bulkRoutes = [
  mapUseCase(
    'GET /export',
    'tree.export',
    ['Export subtrees, with their secrets masked', '导出子树，机密已遮盖'],
    EXPORT,
  ),
  mapUseCase(
    'GET /export/secrets',
    'tree.exportUnmasked',
    ['Export subtrees with their secrets', '导出子树及其机密'],
    EXPORT,
  ),
  mapUseCase(
    'POST /uploads',
    'tree.import',
    ['Upload a file, which a preview can then import', '上传文件，供预览导入'],
    { status: 201 },
  ),
  mapUseCase(
    'POST /previews',
    'bulk.preview',
    ['Plan a delete, copy, move, import, promotion or restore', '规划删除、复制、移动、导入、同步或恢复'],
    {
      body: previewBody,
      status: 201,
    },
  ),
  mapUseCase(
    'POST /previews/{id}/start',
    'bulk.start',
    ['Start the job that carries out a preview', '启动执行预览的任务'],
    { status: 202 },
  ),
  mapUseCase('GET /jobs', 'bulk.jobs', ['List the running and recent jobs', '列出正在运行和最近的任务']),
  mapUseCase('GET /jobs/{id}', 'bulk.job', ['Read the progress of a job', '读取任务的进度']),
  {
    ...mapUseCase(
      'GET /jobs/{id}/result',
      'bulk.job',
      ['Wait for a job to end, and read its report', '等待任务结束并读取其报告'],
      {
        isFinal: ({ report }) => report !== undefined,
      },
    ),
    id: 'bulk.result',
  },
  mapUseCase('POST /jobs/{id}/cancel', 'bulk.cancel', ['Ask a job to stop', '请求停止任务']),
  mapUseCase('GET /undo', 'undo.recent', ['List the changes that can be undone', '列出可撤销的修改']),
  mapUseCase('POST /undo/{id}', 'undo.start', ['Start the job that undoes a change', '启动撤销修改的任务'], {
    status: 202,
  }),
];
