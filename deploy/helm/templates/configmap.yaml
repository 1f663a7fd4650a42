{{- include "zoodeck.checkValues" . -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "zoodeck.metadata" . | nindent 2 }}
data:
  zoodeck.yaml: |
    {{- toYaml .Values.settings | nindent 4 }}
