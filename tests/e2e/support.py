from tests.clients.server import ServerProcess


def assert_audit_passes(server):
    audit = server.audit()
    assert audit.returncode == 0, audit.stdout + audit.stderr


def audited_server(data_dir, settings=None):
    """The body of a fixture."""
    with ServerProcess(data_dir, settings=settings) as server:
        yield server
    assert_audit_passes(server)
