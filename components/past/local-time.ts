const WITHOUT_ZONE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?$/;

/** A time without a zone is meant in the browser's, and the dashboard's may be another. Any other text stays as it is. */
export function withLocalOffset(text: string): string {
  const [, date, time = '00:00'] = WITHOUT_ZONE.exec(text.trim()) ?? [];
  const minutes = -new Date(`${date}T${time}`).getTimezoneOffset();
  if (!date || Number.isNaN(minutes)) return text;
  const offset = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${date}T${time}${minutes < 0 ? '-' : '+'}${offset}`;
}
