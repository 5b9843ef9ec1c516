apiVersion: v1
kind: Service
metadata:
  {{- include "arbiter.metadata" . | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "arbiter.selector" . | nindent 4 }}
  ports:
    - {{ include "arbiter.servicePort" . | indent 6 | trim }}
