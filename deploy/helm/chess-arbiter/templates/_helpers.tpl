{{/* Short enough to take "-headless" within a DNS label. */}}
{{- define "arbiter.name" -}}
{{- $name := ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) (contains .Chart.Name .Release.Name) }}
{{- $name | trunc 54 | trimSuffix "-" }}
{{- end }}

{{- define "arbiter.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "arbiter.labels" -}}
{{ include "arbiter.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "arbiter.metadata" -}}
name: {{ include "arbiter.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "arbiter.labels" . | nindent 2 }}
{{- end }}

{{/* The port at the end of an address. */}}
{{- define "arbiter.port" -}}
{{ splitList ":" . | last }}
{{- end }}

{{- define "arbiter.servicePort" -}}
name: grpc
port: {{ include "arbiter.port" .Values.flags.listen }}
targetPort: grpc
{{- if not .Values.service.appProtocol }}
appProtocol: {{ if .Values.tls.secretName }}https{{ else }}kubernetes.io/h2c{{ end }}
{{- else if ne .Values.service.appProtocol "none" }}
appProtocol: {{ quote .Values.service.appProtocol }}
{{- end }}
{{- end }}

{{- define "arbiter.args" -}}
{{- range $flag, $setting := .Values.flags }}
{{- range $value := ternary $setting (list $setting) (kindIs "slice" $setting) }}
{{- if kindIs "string" $value }}
- {{ printf "--%s=%s" $flag $value | quote }}
{{- else if not (kindIs "bool" $value) }}
- --{{ $flag }}={{ toJson $value }}{{/* Printed directly, a million would be 1e+06. */}}
{{- else if $value }}
- --{{ $flag }}
{{- end }}
{{- end }}
{{- end }}
{{- if .Values.tls.secretName }}
- --tls-cert=/tls/tls.crt
- --tls-key=/tls/tls.key
{{- end }}
{{- if .Values.tls.clientCaSecretName }}
- --tls-client-ca=/tls/client-ca.crt
{{- end }}
{{- if .Values.localesConfigMap }}
- --locales=/locales
{{- end }}
{{- end }}

{{/* Any Kubernetes quantity, such as 500m, 1.5Gi, 2e9 or 2147483648, as a plain number. */}}
{{- define "arbiter.quantity" -}}
{{- $units := dict "n" 1e-9 "u" 1e-6 "m" 1e-3 "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "P" 1e15 "E" 1e18 }}
{{- range $power, $unit := list "Ki" "Mi" "Gi" "Ti" "Pi" "Ei" }}
{{- $size := 1024 }}
{{- range until $power }}{{ $size = mul $size 1024 }}{{ end }}
{{- $_ := set $units $unit $size }}
{{- end }}
{{- $unit := regexFind "[A-Za-z]*$" (toString .) }}
{{- if not (hasKey $units $unit) }}{{ fail (printf "resources: %v is no quantity, such as 500m or 2Gi" .) }}{{ end }}
{{- mulf (trimSuffix $unit (toString .)) (get $units $unit) }}
{{- end }}

{{/* "true" if the first of two quantities is the greater. */}}
{{- define "arbiter.exceeds" -}}
{{- if gt (include "arbiter.quantity" (first .) | float64) (include "arbiter.quantity" (last .) | float64) }}true{{ end }}
{{- end }}

{{/* Memory is the formula under "Sizing" in docs/operating.md. A default gives way to what is set. */}}
{{- define "arbiter.resources" -}}
{{- $searches := mul 1024 (get .Values.flags "search-threads") }}
{{- $buffers := mul 2 (get .Values.flags "buffer-mib") }}
{{- $memory := printf "%dMi" (add 128 $buffers $searches) }}
{{- $requests := deepCopy (.Values.resources.requests | default dict) }}
{{- $limits := deepCopy (.Values.resources.limits | default dict) }}
{{- if include "arbiter.exceeds" (list ($requests.memory | default 0) $memory) }}
{{- $memory = $requests.memory }}
{{- end }}
{{- $_ := set $limits "memory" ($limits.memory | default $memory) }}
{{- $_ := set $requests "memory" (dig "memory" $limits.memory $requests) }}
{{- range $name, $limit := $limits }}
{{- $request := get $requests $name | default 0 }}
{{- if not (include "arbiter.exceeds" (list $request $limit)) }}
{{- else if and (eq $name "cpu") (eq (toString $limit) "2") }}
{{- $_ := set $limits $name $request }}
{{- else if and (eq $name "cpu") (eq (toString $request) "500m") }}
{{- $_ := set $requests $name $limit }}
{{- else }}
{{- fail (printf "resources.requests.%s (%v) is above resources.limits.%s (%v)" $name $request $name $limit) }}
{{- end }}
{{- end }}
{{- dict "requests" $requests "limits" $limits | toYaml }}
{{- end }}

{{/* The whole drain, and two seconds to exit in. */}}
{{- define "arbiter.graceSeconds" -}}
{{- $delay := get .Values.flags "drain-delay" | trimSuffix "s" }}
{{- $timeout := get .Values.flags "drain-timeout" | trimSuffix "s" }}
{{- add $delay $timeout 2 }}
{{- end }}
