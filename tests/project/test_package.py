"""Programs outside the source tree can use the library, in each way that the manual offers."""

import re
import shutil

import pytest

from project import BUILD, HEADERS, LIBRARY, ROOT, STRICT, exported_symbols, run

VERSION = re.search(r"project\(rootward VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
SOLVED = f"solved by rootward {VERSION}\n"


def build_client(folder, *options):
    shutil.copytree(ROOT / "tests/project/client", folder / "source")
    run("cmake", "-GNinja", "-S", folder / "source", "-B", folder / "build", *options)
    run("cmake", "--build", folder / "build")
    return folder / "build"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that has since been moved, as a package manager would do."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "staged")
    return (folder / "staged").rename(folder / "moved")


@pytest.fixture(scope="module")
def installed_library(prefix):
    (library,) = prefix.rglob("librootward.so")
    return library


@pytest.fixture(scope="module")
def installed_client(prefix, tmp_path_factory):
    return build_client(tmp_path_factory.mktemp("client"), f"-DCMAKE_PREFIX_PATH={prefix}")


@pytest.fixture(scope="module")
def fetched_client(tmp_path_factory):
    """One unoptimised build serves both FetchContent and the static OpenBLAS: it is slow."""
    repository = tmp_path_factory.mktemp("repository")
    for folder in ["capi", "cmake", "include", "src"]:
        shutil.copytree(ROOT / folder, repository / folder)
    shutil.copy(ROOT / "CMakeLists.txt", repository)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run("git", "init", "--initial-branch=main", cwd=repository)
    run("git", "add", ".", cwd=repository)
    run("git", *identity, "commit", "--no-gpg-sign", "--message=Snapshot", cwd=repository)
    return build_client(
        tmp_path_factory.mktemp("client"),
        f"-DROOTWARD_URL={repository.as_uri()}",
        "-DROOTWARD_STATIC_OPENBLAS=ON",
        "-DCMAKE_BUILD_TYPE=None",
    )


def test_install_gives_the_headers_and_a_versioned_library(prefix, installed_library):
    assert sorted(path.name for path in prefix.glob("include/rootward/*.h")) == [
        header.name for header in HEADERS
    ]
    assert installed_library.resolve().name == f"librootward.so.{VERSION}"
    assert re.search(r"SONAME +librootward\.so\.0\n", run("objdump", "-p", installed_library))
    assert all(name.startswith("rw_") for name in exported_symbols(installed_library))


def test_install_needs_neither_mpi_nor_an_executable_stack(installed_library):
    headers = run("objdump", "-p", installed_library)
    assert not re.search(r"NEEDED +libmpi", headers)
    assert re.search(r"STACK .*\n.* flags rw-", headers)


def test_install_serves_find_package(installed_client):
    assert run(installed_client / "client") == SOLVED


def test_install_serves_pkg_config(installed_library, tmp_path):
    libdir = installed_library.parent
    search = {"PKG_CONFIG_PATH": libdir / "pkgconfig"}
    assert run("pkg-config", "--modversion", "rootward", **search).strip() == VERSION
    flags = run("pkg-config", "--cflags", "--libs", "rootward", **search).split()
    source = shutil.copy(ROOT / "tests/project/client/client.c", tmp_path)
    run("gcc", "-std=c99", *STRICT, source, *flags, "-lm", "-o", tmp_path / "client")
    assert run(tmp_path / "client", LD_LIBRARY_PATH=libdir) == SOLVED


def test_fetch_content_builds_from_a_git_url(fetched_client):
    assert run(fetched_client / "client") == SOLVED


def test_static_openblas_is_safe_from_the_hosts_lapack(fetched_client, installed_client):
    assert run(installed_client / "client_with_own_lapack") == "the host's own LU was called\n"
    assert run(fetched_client / "client_with_own_lapack") == SOLVED


def test_static_openblas_is_hidden_from_the_host(fetched_client):
    (library,) = fetched_client.rglob("librootward.so")
    assert exported_symbols(library) == exported_symbols(LIBRARY)
    assert not re.search(r"NEEDED +lib(openblas|lapack|blas)", run("objdump", "-p", library))


@pytest.mark.parametrize("has_googletest", [True, False])
def test_plain_cmake_builds_tests_only_with_googletest(has_googletest, tmp_path):
    hide = f"-DCMAKE_DISABLE_FIND_PACKAGE_GTest={not has_googletest}"
    run("cmake", "-GNinja", "-S", ROOT, "-B", tmp_path, hide)
    targets = run("cmake", "--build", tmp_path, "--target", "help")
    assert "librootward.so" in targets
    assert ("_tests:" in targets) == has_googletest
