apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/cluster/containerd.sock
address: 10.200.0.1
volumePluginDir: /run/cluster/volume-plugins
cgroupDriver: cgroupfs
oomScoreAdj: 0
makeIPTablesUtilChains: false
# The machine's swap, memory and disks are not this cluster's concern.
failSwapOn: false
evictionHard: { memory.available: 0% }
localStorageCapacityIsolation: false
imageGCHighThresholdPercent: 100
