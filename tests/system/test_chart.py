"""The Helm chart, installed on a real kube-apiserver. No kubelet or controller runs."""

import json
import re
import secrets
import subprocess

import pytest
import yaml

from harness import (
    BINARY,
    CHART,
    ROOT,
    background,
    chart_container,
    free_address,
    http,
    render_chart,
    run,
    wait_until,
)

EVERYTHING_ON = ["--values", ROOT / "tests/system/everything-on.yaml"]
DEFAULT_KINDS = ["Deployment", "HorizontalPodAutoscaler", "NetworkPolicy", "PodDisruptionBudget"]
DEFAULT_KINDS += ["Service", "Service"]
# Stand-ins for these kinds' real definitions: they accept any spec.
CUSTOM_KINDS = {
    "GRPCRoute": "gateway.networking.k8s.io",
    "PrometheusRule": "monitoring.coreos.com",
    "ServiceMonitor": "monitoring.coreos.com",
}


def stand_in_definition(kind, group):
    plural = f"{kind.lower()}s"
    anything = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": f"{plural}.{group}",
            "annotations": {"api-approved.kubernetes.io": "unapproved, a stand-in for tests"},
        },
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": anything}],
        },
    }


class Cluster:
    """The test's own API server. Every command names its kubeconfig, so no other is touched."""

    def __init__(self, folder, address, token):
        self.kubeconfig = folder / "kubeconfig"
        self.command = ["kubectl", f"--kubeconfig={self.kubeconfig}", f"--cache-dir={folder}/cache"]
        server = {
            "server": f"https://{address}",
            "certificate-authority": str(folder / "apiserver.crt"),
        }
        config = {
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        self.kubeconfig.touch(mode=0o600)
        self.kubeconfig.write_text(yaml.safe_dump(config))

    def kubectl(self, *arguments, **options):
        return run(*self.command, *arguments, **options)

    def create(self, manifest, *arguments):
        self.kubectl("create", "--validate=strict", "-f-", *arguments, input=json.dumps(manifest))

    def is_ready(self):
        probe = subprocess.run([*self.command, "get", "--raw=/readyz"], capture_output=True)
        return probe.returncode == 0


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    etcd, peers, address = f"http://{free_address()}", f"http://{free_address()}", free_address()
    token = secrets.token_hex()
    (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    run("openssl", "genrsa", "-out", folder / "accounts.key", "2048")
    etcd_command = [
        "etcd",
        "--unsafe-no-fsync",
        f"--data-dir={folder}/etcd",
        f"--listen-client-urls={etcd}",
        f"--advertise-client-urls={etcd}",
        f"--listen-peer-urls={peers}",
        f"--initial-advertise-peer-urls={peers}",
        f"--initial-cluster=default={peers}",
    ]
    apiserver_command = [
        "kube-apiserver",
        f"--etcd-servers={etcd}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        f"--secure-port={address.split(':')[1]}",
        "--endpoint-reconciler-type=none",
        f"--cert-dir={folder}",
        f"--token-auth-file={folder}/tokens.csv",
        "--service-account-issuer=https://127.0.0.1",
        f"--service-account-key-file={folder}/accounts.key",
        f"--service-account-signing-key-file={folder}/accounts.key",
        "--service-cluster-ip-range=10.0.0.0/24",
    ]
    with (
        background(folder / "etcd.log", *etcd_command),
        background(folder / "apiserver.log", *apiserver_command),
    ):
        cluster = Cluster(folder, address, token)
        wait_until(cluster.is_ready, "the API server", timeout=120, interval=0.5)
        for kind, group in CUSTOM_KINDS.items():
            cluster.create(stand_in_definition(kind, group))
        cluster.kubectl("wait", "--for=condition=Established", "crd", "--all")
        yield cluster


@pytest.mark.parametrize(
    ("name", "values", "kinds"),
    [
        ("defaults", [], DEFAULT_KINDS),
        ("everything", EVERYTHING_ON, [*DEFAULT_KINDS, *CUSTOM_KINDS]),
        ("unnamed", ["--set=userId=none,service.appProtocol=none"], DEFAULT_KINDS),
    ],
    ids=["defaults", "everything", "no user id or protocol"],
)
def test_it_installs_where_the_restricted_level_is_enforced(cluster, name, values, kinds):
    namespace = f"--namespace={name}"
    cluster.kubectl("create", "namespace", name)
    cluster.kubectl("label", "namespace", name, "pod-security.kubernetes.io/enforce=restricted")
    cluster.kubectl("create", "serviceaccount", "default", namespace)

    run("helm", "lint", "--strict", CHART, *values)
    run("helm", "install", "a", CHART, f"--kubeconfig={cluster.kubeconfig}", namespace, *values)
    every_kind = ",".join({*DEFAULT_KINDS, *CUSTOM_KINDS})
    installed = json.loads(cluster.kubectl("get", every_kind, namespace, "-ojson"))["items"]
    assert sorted(item["kind"] for item in installed) == sorted(kinds)

    # The level is enforced on Pods alone, so make one as the Deployment's controller would.
    deployment = next(item for item in installed if item["kind"] == "Deployment")
    pod = {"apiVersion": "v1", "kind": "Pod", **deployment["spec"]["template"]}
    pod["metadata"]["generateName"] = "replica-"
    cluster.create(pod, namespace)

    pod["spec"]["containers"][0]["securityContext"]["allowPrivilegeEscalation"] = True
    with pytest.raises(AssertionError, match='violates PodSecurity "restricted'):
        cluster.create(pod, namespace)


def test_memory_and_grace_period_follow_the_flags():
    def memory(*options):
        resources = chart_container(*options)["resources"]
        return resources["requests"]["memory"], resources["limits"]["memory"]

    assert memory() == ("1280Mi", "1280Mi")
    assert memory("--set=flags.search-threads=2,flags.buffer-mib=128") == ("2432Mi", "2432Mi")
    assert memory("--set=resources.requests.memory=256Mi") == ("256Mi", "1280Mi")
    assert memory("--set=resources.requests.memory=1.5Gi") == ("1.5Gi", "1.5Gi")
    assert memory("--set=resources.limits.memory=512Mi") == ("512Mi", "512Mi")
    assert pod_spec("--set=flags.drain-delay=20s")["terminationGracePeriodSeconds"] == 30


@pytest.mark.parametrize(
    "request_", ["2147483648", "2097152Ki", "2200000k", "1343M", "2G", "1Ti", "2e9", "0.002T"]
)
def test_a_large_request_for_memory_raises_the_limit_in_any_unit(request_):
    resources = chart_container(f"--set=resources.requests.memory={request_}")["resources"]
    assert resources["limits"]["memory"] == resources["requests"]["memory"]
    assert str(resources["limits"]["memory"]) == request_


def test_no_limit_is_below_its_request():
    def both(name, *options):
        resources = chart_container(*options)["resources"]
        return resources["requests"].get(name), resources["limits"].get(name)

    assert both("memory", "--set-json=resources.requests.memory=2147483648") == (2**31, 2**31)
    assert both("memory", "--set=resources.requests.memory=1342M") == ("1342M", "1280Mi")
    assert both("cpu") == ("500m", 2)
    assert both("cpu", "--set=resources.requests.cpu=2500m") == ("2500m", "2500m")
    assert both("cpu", "--set=resources.limits.cpu=250m") == ("250m", "250m")
    assert both("cpu", "--set=resources.limits.cpu=null") == ("500m", None)
    with pytest.raises(AssertionError, match=r"requests.memory \(2Gi\) is above"):
        both("memory", "--set=resources.requests.memory=2Gi,resources.limits.memory=1Gi")
    with pytest.raises(AssertionError, match="2GB is no quantity"):
        both("memory", "--set=resources.requests.memory=2GB")


def pod_spec(*options):
    return render_chart(*options)["Deployment"]["spec"]["template"]["spec"]


@pytest.mark.parametrize(
    ("settings", "declared"),
    [
        ("", "kubernetes.io/h2c"),
        ("tls.secretName=tls", "https"),
        ("service.appProtocol=grpc,tls.secretName=tls", "grpc"),
        ("service.appProtocol=none", "nothing"),
    ],
)
def test_both_services_declare_the_protocol(settings, declared):
    manifests = yaml.safe_load_all(run("helm", "template", CHART, f"--set={settings}"))
    ports = [each["spec"]["ports"][0] for each in manifests if each["kind"] == "Service"]
    assert [port.get("appProtocol", "nothing") for port in ports] == [declared, declared]


@pytest.mark.parametrize(
    ("options", "user", "key_mode"),
    [
        ([], 65532, 0o440),
        (["--set-json=userId=1000680000"], 1000680000, 0o440),
        (["--set=userId=none"], "unset", 0o444),
    ],
)
def test_any_user_can_read_the_tls_key(options, user, key_mode):
    pod = pod_spec("--set=tls.secretName=tls", *options)
    for field in ("runAsUser", "runAsGroup", "fsGroup"):
        assert repr(pod["securityContext"].get(field, "unset")) == repr(user)
    assert pod["volumes"][0]["projected"]["defaultMode"] == key_mode


def test_a_config_map_of_languages_is_mounted_where_the_server_looks():
    assert "volumes" not in pod_spec()
    pod = pod_spec("--set=localesConfigMap=words")
    assert pod["volumes"] == [{"name": "locales", "configMap": {"name": "words"}}]
    [mount] = pod["containers"][0]["volumeMounts"]
    assert mount["name"] == "locales"
    assert f"--locales={mount['mountPath']}" in pod["containers"][0]["args"]


def test_network_rules_are_added_to_the_charts_own():
    def policy(*options):
        return render_chart(*options)["NetworkPolicy"]["spec"]

    inward = {"from": [{"podSelector": {}}], "ports": [{"port": 4143}]}
    outward = {"ports": [{"port": 53, "protocol": "UDP"}]}
    rules = "--set-json=networkPolicy=" + json.dumps({"ingress": [inward], "egress": [outward]})
    tracing = "--set=flags.otlp-endpoint=http://collector:4317"
    assert "egress" not in policy()
    assert policy(rules)["ingress"] == [*policy()["ingress"], inward]
    assert policy(rules)["egress"] == [outward]
    assert policy(rules, tracing)["egress"] == [*policy(tracing)["egress"], outward]


def test_the_manuals_values_for_a_mesh_fit_the_chart(tmp_path):
    section = (ROOT / "docs/operating.md").read_text().split("## Service meshes")[1]
    values = tmp_path / "mesh.yaml"
    values.write_text(re.search(r"```yaml\n(.*?)```", section, re.DOTALL)[1])
    objects = render_chart("--values", values)
    assert "appProtocol" not in objects["Service"]["spec"]["ports"][0]
    assert len(objects["NetworkPolicy"]["spec"]["egress"]) == 2


def test_the_schema_knows_every_flag_of_the_server():
    schema = json.loads((CHART / "values.schema.json").read_text())
    flags = set(re.findall(r"^ +--([a-z-]+)", run(BINARY, "serve", "--help"), re.MULTILINE))
    set_by_the_chart = {"tls-cert", "tls-key", "tls-client-ca", "locales"}
    assert set(schema["properties"]["flags"]["propertyNames"]["enum"]) == flags - set_by_the_chart


def test_replicas_are_left_to_the_autoscaler_if_there_is_one():
    assert "replicas" not in render_chart()["Deployment"]["spec"]
    fixed = render_chart("--set=autoscaling.enabled=false")
    assert fixed["Deployment"]["spec"]["replicas"] == 3
    assert "HorizontalPodAutoscaler" not in fixed


def test_the_server_runs_with_the_charts_arguments_and_answers_its_probes(start_server, tmp_path):
    key, cert = tmp_path / "tls.key", tmp_path / "tls.crt"
    self_signed = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    run(*self_signed, "-keyout", key, "-out", cert)
    (tmp_path / "client-ca.crt").symlink_to(cert)
    on_loopback = (
        f"--set=flags.listen={free_address()},flags.ops-listen={free_address()},"
        f"flags.otlp-endpoint=http://{free_address()}"
    )
    container = chart_container(*EVERYTHING_ON, on_loopback)
    (tmp_path / "it.ftl").write_text("rejection-paused = In pausa.")
    mounts = "|".join(mount["mountPath"] for mount in container["volumeMounts"])
    server = start_server(*(re.sub(f"=({mounts})", f"={tmp_path}", it) for it in container["args"]))

    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    assert server.address == f"127.0.0.1:{ports['grpc']}"
    for probe in (container["readinessProbe"]["httpGet"], container["livenessProbe"]["httpGet"]):
        assert http(f"http://127.0.0.1:{ports[probe['port']]}{probe['path']}")[0] == 200


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("replica=3", "replica"),
        ("replicas=0", "/replicas"),
        ("replicas=11", "autoscaling.maxReplicas"),
        ('flags.drain-delay="1m"', "/flags/drain-delay"),
        ("flags.no-playgroud=true", "no-playgroud"),
        ('flags.tls-cert="cert.pem"', "/flags/tls-cert"),
        ('tls.clientCaSecretName="ca"', "/tls/secretName"),
        ("networkPolicy.callers=[]", "/networkPolicy/callers"),
        ('networkPolicy.ingress=[{"ports":[{"port":4143}]}]', "/networkPolicy/ingress/0"),
        ('networkPolicy.egress=[{"to":[]}]', "/networkPolicy/egress/0/to"),
        ('networkPolicy.egress=[{"port":53}]', "/networkPolicy/egress/0"),
        ("service.appProtocol=false", "/service/appProtocol"),
        ("userId=0", "/userId"),
        ('userId="nobody"', "/userId"),
        ("grpcRoute.enabled=true", "/grpcRoute/parentRefs"),
    ],
)
def test_a_bad_value_is_refused_by_name(setting, named):
    with pytest.raises(AssertionError) as refusal:
        render_chart("--set-json", setting)
    assert named in str(refusal.value).partition("Error:")[2]
