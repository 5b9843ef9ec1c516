{{- if .Values.prometheusRule.enabled }}
{{- $thisRelease := printf `job="%s", namespace="%s"` (include "arbiter.name" .) .Release.Namespace }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "arbiter.metadata" . | nindent 2 }}
    {{- with .Values.prometheusRule.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  {{- .Files.Get "alerts.yaml" | replace `job="chess-arbiter"` $thisRelease | nindent 2 }}
{{- end }}
