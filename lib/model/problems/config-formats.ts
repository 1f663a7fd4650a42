import { parserReasonInChinese } from './parser-reasons';
import type { ProblemTypes } from './problem-type';

export const configFormatProblems = {
  CONFIG_IMPORT_TOO_LARGE: {
    status: 'invalid',
    en: 'The file is more than {limit} MiB, which is the limit for a config file. Split it.',
    zh: '文件超过配置文件的上限 {limit} MiB，请拆分。',
  },
  IMPORT_TOO_LONG: {
    status: 'invalid',
    en: 'The file has more than {limit} lines or keys, which is the limit for a config file. Split it.',
    zh: '文件超过配置文件的上限 {limit} 行或键，请拆分。',
  },
  UNKNOWN_ENCODING: {
    status: 'invalid',
    en: '“{encoding}” is not a known encoding. Use a name such as utf-8, gbk, big5, shift_jis or iso-8859-1.',
    zh: '“{encoding}”不是已知的编码。请使用 utf-8、gbk、big5、shift_jis 或 iso-8859-1 等名称。',
  },
  UNDECODABLE: {
    status: 'invalid',
    en: 'Line {line} is not {encoding} text. Name the file’s encoding (--encoding), such as gbk, iso-8859-1 or utf-16le.',
    zh: '第 {line} 行不是 {encoding} 文本。请指定文件的编码（--encoding），如 gbk、iso-8859-1 或 utf-16le。',
  },
  NOT_PROPERTIES: {
    status: 'invalid',
    en: 'Line {line} looks like {format}, not .properties. Name the file’s format (--format): properties, json or yaml.',
    zh: '第 {line} 行看起来是 {format}，而不是 .properties。请指定文件的格式（--format）：properties、json 或 yaml。',
  },
  BAD_SYNTAX: {
    status: 'invalid',
    en: 'Line {line} is not valid {format}: {reason}.',
    zh: '第 {line} 行不是有效的 {format}：{reason}。',
    zhReason: parserReasonInChinese,
  },
  NOT_KEYS_AND_VALUES: {
    status: 'invalid',
    en: 'Line {line}: a config file in {format} must map names to values. Correct it, or name another format (--format).',
    zh: '第 {line} 行：{format} 配置文件必须是名称到值的映射。请修正，或指定其他格式（--format）。',
  },
  SEVERAL_DOCUMENTS: {
    status: 'invalid',
    en: 'Line {line} starts a second YAML document. Documents, such as Spring profiles, are not mixed: give each its own file.',
    zh: '第 {line} 行开始了第二个 YAML 文档。多个文档（如 Spring profile）不会被合并，请分别存为单独的文件。',
  },
  YAML_TAG: {
    status: 'invalid',
    en: 'Line {line}: YAML reads {tag} as a tag, which a config file cannot hold. If it is text, put the value in quotes.',
    zh: '第 {line} 行：YAML 会把 {tag} 当作标签，配置文件无法保存。如果它是文本，请给值加上引号。',
  },
  YAML_FALSE_SPACE: {
    status: 'invalid',
    en: 'Line {line} has a no-break or full-width space where YAML needs a plain one. Retype it, or put the text in quotes.',
    zh: '第 {line} 行在 YAML 需要普通空格的位置使用了不换行空格或全角空格。请重新输入，或给文本加上引号。',
  },
  NESTED_TOO_DEEP: {
    status: 'invalid',
    en: 'Line {line} is nested more than {limit} levels deep, or refers to itself. Flatten it.',
    zh: '第 {line} 行的嵌套超过 {limit} 层，或引用了自身。请将其展开。',
  },
  EXPANDS_TOO_FAR: {
    status: 'invalid',
    en: 'By line {line} the keys and values, written out in full, pass the limit of {limit} MiB. Split the file.',
    zh: '到第 {line} 行时，完全展开的键和值已超过上限 {limit} MiB，请拆分文件。',
  },
} as const satisfies ProblemTypes;
