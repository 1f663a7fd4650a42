image:
  # Required. Where you pushed the image that deploy/Dockerfile builds.
  repository: ""
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# More than one needs settings.store.url and settings.cookieSecret.
replicas: 1

# The settings file, as in docs/reference/settings.md. It needs `clusters`. The chart overrides `listen` and `dataDir`.
settings:
  version: 1

# Secrets that you have made. Their keys become files beside the settings, which name them as {file: KEY}.
existingSecrets: []

# The container's variables, which the settings name as {env: NAME}. Unlike files, they change only at a restart.
env: []

# The volume of the data folder, which outlives the release. With settings.store.url, there is none.
persistence:
  size: 5Gi
  storageClass: ""
  existingClaim: ""

service:
  type: ClusterIP
  port: 9180

# /readyz fails while no cluster is connected. With /healthz, you can still open the dashboard during such an outage.
readinessPath: /readyz

# For example a ZooKeeper server's data, mounted read-only, for a cluster's `files`.
extraVolumes: []
extraVolumeMounts: []

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }

resources:
  requests: { cpu: 100m, memory: 256Mi }

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
