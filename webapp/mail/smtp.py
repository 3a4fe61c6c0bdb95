"""Django's SMTP backend, with the patience that RFC 5321 asks for."""

import smtplib
from typing import Any

from django.core.mail.backends import smtp

# A server may scan a message before it answers. To give up sooner is to send it again (section 4.5.3.2.6).
DATA_SECONDS = 600


class _Patient(smtplib.SMTP):
    def data(self, msg: Any) -> tuple[int, bytes]:
        if self.sock:
            self.sock.settimeout(DATA_SECONDS)
        answer = super().data(msg)
        if self.sock:
            self.sock.settimeout(self.timeout)
        return answer


class _PatientOverTls(_Patient, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _PatientOverTls if self.use_ssl else _Patient
