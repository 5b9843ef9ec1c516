apiVersion: v1
kind: Config
clusters:
  - name: test
    cluster:
      server: https://10.200.0.1:6443
      certificate-authority: /run/cluster/apiserver.crt
users:
  - name: test
    user: { tokenFile: /run/cluster/token }
contexts:
  - name: test
    context: { cluster: test, user: test, namespace: games }
current-context: test
