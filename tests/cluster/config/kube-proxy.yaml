apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: { kubeconfig: /run/cluster/config/kubeconfig.yaml }
mode: iptables
clusterCIDR: 10.201.0.0/24
oomScoreAdj: 0
# The size of the table of connections is a setting of the whole machine.
conntrack: { maxPerCore: 0 }
