"""The files in deploy/, through their own tools. None of this starts a container."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import yaml

from app.config import Config
from app.main import create_app
from tests.operations.programs import program
from tests.support.process import BANZ

DEPLOY = Path(__file__).parents[2] / "deploy"


def printed(name, *arguments):
    done = subprocess.run([program(name), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_every_variable_and_probed_path_exists():
    files = [path for path in DEPLOY.rglob("*") if path.is_file() and path.name != ".env"]
    text = "\n".join(path.read_text() for path in files)
    named = {name.lower() for name in re.findall(r"BANZ_([A-Z_]+)", text)}
    assert named - set(Config.model_fields) == {"config_dir"}
    probed = set(re.findall(r"httpGet: \{path: ([^,]+), port: http\}", text))
    assert probed == {"/healthz", "/readyz"} <= set(create_app(None).openapi()["paths"])


def test_collected_output_holds_no_sign_in_link(banz):
    assert "#code=" not in banz.serve(BANZ_LOG_FORMAT="json").output


def test_compose_gives_both_sides_the_same_secrets(tmp_path):
    copy = shutil.copytree(DEPLOY, tmp_path / "deploy")
    (copy / ".env").write_text("BANZ_ADMIN_TOKEN=a\nPOSTGRES_PASSWORD=b\nBANZ_QDRANT_API_KEY=c\n")
    config = printed("docker-compose", "-f", copy / "compose.yaml", "config", "--format=json")
    given = {name: each["environment"] for name, each in json.loads(config)["services"].items()}
    for banz in (given["api"], given["worker"]):
        assert banz["PGPASSWORD"] == given["postgres"]["POSTGRES_PASSWORD"] == "b"
        assert banz["BANZ_QDRANT_API_KEY"] == given["qdrant"]["QDRANT__SERVICE__API_KEY"] == "c"


def test_the_manifests_build_and_fit_the_kubernetes_schemas(tmp_path):
    built = tmp_path / "built.yaml"
    built.write_text(printed("kustomize", "build", DEPLOY / "kubernetes"))
    resources = list(yaml.safe_load_all(built.read_text()))
    (settings,) = [each["metadata"]["name"] for each in resources if each["kind"] == "ConfigMap"]
    pods = [each["spec"]["template"]["spec"] for each in resources if each["kind"] == "Deployment"]
    assert len(pods) == 2
    for pod in pods:
        (container,) = pod["containers"]
        assert container["envFrom"][0]["configMapRef"]["name"] == settings
        assert pod["enableServiceLinks"] is False
    printed("kubernetes-validate", "--strict", built)


def test_systemd_has_no_complaint(tmp_path):
    unit = (DEPLOY / "systemd" / "banz.service").read_text()
    (tmp_path / "banz.service").write_text(unit.replace("/opt/banz/bin/banz", BANZ))
    assert "banz.service" not in printed("systemd-analyze", "verify", tmp_path / "banz.service")
