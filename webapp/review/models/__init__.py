from webapp.review.models.cases import Case, CaseEvent, Decision, Outcome
from webapp.review.models.privacy import Action, AuditEntry, AuditSubject, DoomedFile, Expiry, RetentionPolicy

__all__ = [
    "Action",
    "AuditEntry",
    "AuditSubject",
    "Case",
    "CaseEvent",
    "Decision",
    "DoomedFile",
    "Expiry",
    "Outcome",
    "RetentionPolicy",
]
