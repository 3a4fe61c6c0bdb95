"""Servers that speak TLS and ask for a password, under a certificate authority that is made for the test."""

import ssl

import trustme

from tests.support.servers import Redis, Smtp, program

PASSWORD, ENCODED_PASSWORD = "p@ss/w+rd", "p%40ss%2Fw%2Brd"


class Authority:
    def __init__(self, folder):
        self.folder, self._authority = folder, trustme.CA()
        self.file = folder / "authority.pem"
        self._authority.cert_pem.write_to_path(self.file)

    def issue(self, name):
        """A file with a key, and its certificate for that name."""
        path = self.folder / f"{name}.pem"
        self._authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(path)
        return path


class TlsRedis(Redis):
    def __init__(self, certificate):
        super().__init__()
        self.certificate = certificate

    @property
    def url(self):
        return f"rediss://:{ENCODED_PASSWORD}@127.0.0.1:{self.port}/0"

    def start(self):
        options = {"bind": "127.0.0.1", "port": 0, "tls-port": self.port, "save": "", "requirepass": PASSWORD}
        options |= {"tls-cert-file": self.certificate, "tls-key-file": self.certificate, "tls-auth-clients": "no"}
        arguments = [part for name, value in options.items() for part in (f"--{name}", str(value))]
        self.launch([program("redis-server"), *arguments], cwd=self.certificate.parent)


class TlsSmtp(Smtp):
    def __init__(self, certificate, scheme="smtp+tls"):
        super().__init__()
        self.scheme, self.logins = scheme, []
        self.context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.context.load_cert_chain(certificate)

    @property
    def url(self):
        return f"{self.scheme}://plagcheck:{ENCODED_PASSWORD}@127.0.0.1:{self.port}"

    def authenticate(self, server, session, envelope, mechanism, login):
        from aiosmtpd.smtp import AuthResult

        self.logins.append(login)
        return AuthResult(success=login == (b"plagcheck", PASSWORD.encode()), handled=False)

    def start(self):
        from aiosmtpd.controller import Controller

        if self.scheme == "smtp+tls":
            tls = {"tls_context": self.context, "require_starttls": True}
        else:  # aiosmtpd counts only STARTTLS as TLS
            tls = {"ssl_context": self.context, "auth_require_tls": False}
        options = {"authenticator": self.authenticate, "auth_required": True, "server_hostname": "localhost"}
        self.controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60, **tls, **options)
        self.controller.start()
