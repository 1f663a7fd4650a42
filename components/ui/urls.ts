/** The dashboard's addresses. Users bookmark them, so they do not change. */
export const urls = {
  overview: () => '/',
  tree: (path?: string) => withQuery('/tree', 'path', path),
  treeSearch: (text: string) => `/tree?${queryString(new URLSearchParams({ view: 'search', q: text }))}`,
  config: (file?: string, key?: string) =>
    file === undefined || key === undefined
      ? withQuery('/config', 'file', file)
      : `/config?${queryString(new URLSearchParams({ file, key }))}`,
  activity: (path?: string) => withQuery('/activity', 'path', path),
  audit: () => '/audit',
  /** `path` is a group's prefix, or one of its slots. */
  slots: (path?: string) => withQuery('/slots', 'path', path),
  locks: (path?: string) => withQuery('/locks', 'path', path),
  services: (service?: string) => withQuery('/services', 'service', service),
  sessions: (id?: string) => withQuery('/sessions', 'id', id),
  ensemble: () => '/ensemble',
};

/** One of `urls`, in the given cluster. */
export function inCluster(href: string, cluster: string | undefined): string {
  if (cluster === undefined) return href;
  const [pathname, ...query] = href.split('?');
  const parameters = new URLSearchParams(query.join('?'));
  parameters.set('cluster', cluster);
  return `${pathname}?${queryString(parameters)}`;
}

function withQuery(pathname: string, name: string, value: string | undefined): string {
  return value === undefined ? pathname : `${pathname}?${queryString(new URLSearchParams({ [name]: value }))}`;
}

/** Leaves slashes as they are, so that a node's path stays readable in the address bar. */
export function queryString(parameters: URLSearchParams): string {
  return parameters.toString().replaceAll('%2F', '/');
}
