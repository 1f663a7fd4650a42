{{- $basePath := include "zoodeck.basePath" .Values.settings -}}
{{- $repository := required "Set image.repository to where you pushed the image." .Values.image.repository -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "zoodeck.metadata" . | nindent 2 }}
spec:
  replicas: {{ int .Values.replicas }}
  # Two versions must not run together: a page served by one cannot load its scripts from the other.
  strategy: { type: Recreate }
  selector:
    matchLabels:
      {{- include "zoodeck.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "zoodeck.selector" . | nindent 8 }}
      annotations:
        checksum/restart-settings: {{ include "zoodeck.restartChecksum" .Values.settings | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Running requests get 30 seconds to finish.
      terminationGracePeriodSeconds: 60
      securityContext: {{ toJson .Values.podSecurityContext }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      affinity: {{ toJson .Values.affinity }}
      containers:
        - name: zoodeck
          image: "{{ $repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve, --config=/etc/zoodeck/zoodeck.yaml, --host=0.0.0.0, --port=9180, --data-dir=/data/zoodeck]
          env: {{ toJson .Values.env }}
          ports:
            - { name: http, containerPort: 9180 }
          startupProbe:
            httpGet: { path: "{{ $basePath }}/healthz", port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: "{{ $basePath }}/healthz", port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: "{{ $basePath }}{{ .Values.readinessPath }}", port: http }
            timeoutSeconds: 5
          resources: {{ toJson .Values.resources }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            # Not a subPath, which Kubernetes would never update.
            - { name: settings, mountPath: /etc/zoodeck, readOnly: true }
            - { name: data, mountPath: /data }
            {{- with .Values.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: settings
          projected:
            sources:
              - configMap: { name: {{ include "zoodeck.name" . }} }
              {{- range .Values.existingSecrets }}
              - secret: { name: {{ quote . }} }
              {{- end }}
        - name: data
          {{- if (.Values.settings.store).url }}
          emptyDir: {}
          {{- else }}
          persistentVolumeClaim:
            claimName: {{ .Values.persistence.existingClaim | default (include "zoodeck.name" .) }}
          {{- end }}
        {{- with .Values.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
