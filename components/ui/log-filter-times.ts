/** How the filters of the activity log and the audit log read the times that the user has typed. */
export const SECOND_MS = 1000;
export const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

export function parseFilterTime(text: string | undefined): number | undefined {
  const time = Date.parse(text ?? '');
  return Number.isNaN(time) ? undefined : time;
}

/** The last millisecond of the minute, or other `step`, that `text` names, or of the day if it is a date alone. */
export function parseFilterEndTime(text: string | undefined, step = MINUTE_MS): number | undefined {
  const time = parseFilterTime(text);
  if (text === undefined || time === undefined) return undefined;
  const unit = /^\d{4}-\d\d-\d\d$/.test(text) ? DAY_MS : step;
  return (Math.floor(time / unit) + 1) * unit - 1;
}
